"""Writing a lesson, and checking it for identifiers before it is published."""

from collections.abc import Collection, Container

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
from pse_reporting.privacy.queries import Flagged, Marked, flagged_in, keys_of, values_with
from pse_reporting.web.lessons.forms import LessonForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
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
            if "replace" in request.POST:
                _replace_identifiers(edited, request.POST["replace"].split())
                form.show_words_of(edited)
                marked = [_marked(flagged) for flagged in flagged_in(edited)]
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
            approved=_approved_words(lesson, request.POST["publish"].split()) if publish else [],
        )
    except UnapprovedError as error:
        return [_marked(flagged) for flagged in error.flagged]
    messages.success(request, "Lesson published." if publish else "Draft saved. Staff cannot see it.")
    return []


def _approved_words(lesson: Lesson, keys: Container[str]) -> list[str]:
    """The words of the identifiers that have these keys."""
    check_lesson(lesson)
    approved = []
    for flagged in flagged_in(lesson):
        text = _marked(flagged)
        approved += [identifier.text for identifier in text.identifiers if text.key(identifier) in keys]
    return approved


def _replace_identifiers(lesson: Lesson, keys: Collection[str]) -> None:
    """Replace those that have these keys in the lesson's words, without saving it."""
    check_lesson(lesson)
    new_words = {}
    for flagged in flagged_in(lesson):
        text = _marked(flagged)
        kept_keys = set(keys_of([text])) - set(keys)
        new_words[flagged.text] = text.keeping(kept_keys)
    for name, value in values_with(lesson, new_words).items():
        setattr(lesson, name, value)


def _marked(flagged: Flagged) -> Marked:
    text = flagged.text
    return Marked(f"{text.field.name} {text.position}", text.words, flagged.identifiers)
