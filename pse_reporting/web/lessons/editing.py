"""Writing a lesson, and checking it for identifiers before it is published."""

from collections.abc import Collection, Container
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event, Lesson
from pse_reporting.events.queries import check_lesson, editable_lessons, overseen_by, with_details
from pse_reporting.matching.search.queries import Options, similar_to_event
from pse_reporting.privacy.actions import UnapprovedError, save_lesson
from pse_reporting.privacy.queries import PUBLISHED_FIELDS, Flagged, flagged_in, values_with
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.lessons.forms import LessonForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.identifiers import Marked, keys_of
from pse_reporting.web.shared.picker import as_id


@needs(Permission.REVIEW)
def edit_lesson(request: HttpRequest, user: User, pk: int | None = None) -> HttpResponse:
    lesson = get_object_or_404(editable_lessons(user), pk=pk) if pk else Lesson()
    overseen = with_details(overseen_by(user))
    covered = list(overseen.filter(lessons=lesson)) if pk else []
    if "event" in request.GET:
        covered.insert(0, get_object_or_404(overseen, pk=as_id(request.GET["event"])))
    form = LessonForm(posted(request), initial=_initial(lesson, covered))
    _offer_events(form, user, covered)
    marked: list[Marked] = []
    if form.is_valid():
        for name in PUBLISHED_FIELDS:
            setattr(lesson, name, form.cleaned_data[name])
        lesson.version = form.cleaned_data["version"] or 0
        with form.showing_errors(), form.editing(lesson):
            if "replace" in request.POST:
                marked = _replace(form, lesson, request.POST["replace"].split())
            else:
                marked = _save(request, user, form, lesson)
                if not marked:
                    return redirect("lesson", lesson.pk)
    versions = lesson.versions.select_related("author") if pk else []
    context = {
        "form": form,
        "lesson": lesson,
        "source": covered[0] if covered else None,
        "versions": versions,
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
        return [_marked(each) for each in error.flagged]
    messages.success(request, "Lesson published." if publish else "Draft saved. Staff cannot see it.")
    return []


def _approved_words(lesson: Lesson, keys: Container[str]) -> list[str]:
    check_lesson(lesson)
    texts = map(_marked, flagged_in(lesson))
    return [each.text for text in texts for each in text.identifiers if text.key(each) in keys]


def _replace(form: LessonForm, lesson: Lesson, keys: Collection[str]) -> list[Marked]:
    """Replace those identifiers in the form, and return what is still flagged."""
    check_lesson(lesson)
    new_words = {}
    for flagged in flagged_in(lesson):
        text = _marked(flagged)
        new_words[flagged.text] = text.keeping(set(keys_of([text])) - set(keys))
    for name, value in values_with(lesson, new_words).items():
        setattr(lesson, name, value)
    typed: Any = form.data
    form.data = changed = typed.copy()
    for name, words in _as_typed(lesson).items():
        changed[name] = words
    return [_marked(each) for each in flagged_in(lesson)]


def _marked(flagged: Flagged) -> Marked:
    text = flagged.text
    return Marked(f"{text.field.name} {text.position}", text.words, flagged.identifiers)


def _as_typed(lesson: Lesson) -> dict[str, Any]:
    lines = [
        link["url"] if link["title"] == link["url"] else f"{link['title']} {link['url']}"
        for link in lesson.links
    ]
    return {name: getattr(lesson, name) for name in PUBLISHED_FIELDS} | {"links": "\n".join(lines)}


def _initial(lesson: Lesson, covered: list[Event]) -> dict[str, Any]:
    if lesson.pk:
        term_ids = lesson.term_ids()
    else:
        # Not the unit's terms, which would say where it happened.
        terms = catalogue()
        on_event = map(terms.current, covered[0].term_ids() if covered else [])
        term_ids = [term.pk for term in on_event if term.axis in terms.reporter_axes() and not term.retired]
    event_ids = [event.pk for event in covered]
    return _as_typed(lesson) | {"version": lesson.version, "terms": term_ids, "events": event_ids}


def _offer_events(form: LessonForm, user: User, covered: list[Event]) -> None:
    """Those covered so far, and the cases like the first of them."""
    field: Any = form.fields["events"]
    field.queryset = overseen_by(user)
    similar = (
        [case.event.pk for case in similar_to_event(user, covered[0], Options()).precedents]
        if covered
        else []
    )
    ticked = map(as_id, form["events"].value() or [])
    offered = dict.fromkeys([*covered, *with_details(field.queryset).filter(pk__in=[*similar, *ticked])])
    field.widget.choices = [
        (event.pk, f"{event.reference}: {event.report.narrative[:110]}…") for event in offered
    ]
    if not offered:
        field.widget = forms.MultipleHiddenInput()
