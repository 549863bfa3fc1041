"""Writing a lesson, and checking it for identifiers before it is published."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Lesson
from pse_reporting.events.queries import (
    check_lesson,
    editable_lessons,
    events_covered_by,
    overseen_by,
    with_details,
)
from pse_reporting.privacy.actions import UnapprovedError, save_lesson
from pse_reporting.privacy.queries import Marked, flagged_in, keys_of
from pse_reporting.web.lessons.forms import LessonForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.identifiers import approved_words, as_marked, replace_identifiers
from pse_reporting.web.shared.requests import as_id


@needs(Permission.REVIEW)
def edit_lesson(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    lesson = get_object_or_404(editable_lessons(user), pk=pk) if pk else Lesson()
    covered = events_covered_by(user, lesson)
    if "event" in request.GET:
        covered.insert(0, get_object_or_404(with_details(overseen_by(user)), pk=as_id(request.GET["event"])))
    form = LessonForm(user, lesson, covered, posted(request))
    marked: list[Marked] = []
    if form.is_valid():
        edited = form.edited_lesson()
        with form.showing_errors(), form.editing(lesson):
            check_lesson(edited)
            if "replace" in request.POST:
                replace_identifiers(edited, request.POST["replace"].split())
                form.show_words_of(edited)
                marked = as_marked(flagged_in(edited))
            else:
                marked = _save(request, user, form, edited)
                if not marked:
                    return redirect("lesson", edited.pk)
    context = {
        "form": form,
        "lesson": lesson,
        "source": covered[0] if covered else None,
        "versions": lesson.versions.select_related("author") if pk else [],
        "marked": marked,
        "keys": " ".join(keys_of(marked)),
    }
    return render(request, "lessons/edit.html", context)


def _save(request: HttpRequest, user: User, form: LessonForm, lesson: Lesson) -> list[Marked]:
    """Returns the texts whose identifiers are still to be approved, if it was not saved for that reason."""
    publish = "publish" in request.POST
    try:
        save_lesson(
            officer=user,
            lesson=lesson,
            terms=form.cleaned_data["terms"],
            events=form.cleaned_data["events"],
            publish=publish,
            approved=approved_words(lesson, request.POST["publish"].split()) if publish else [],
        )
    except UnapprovedError as error:
        return as_marked(error.flagged)
    messages.success(request, "Lesson published." if publish else "Draft saved. Staff cannot see it.")
    return []
