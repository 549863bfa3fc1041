"""The pages on which an administrator builds sets of questions."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from ontology import questionnaires
from ontology.questionnaires.editing import moved, without
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.audit.actions import NothingChangedError
from pse_reporting.events.questions.actions import save_question_set
from pse_reporting.events.questions.queries import rule_in_words
from pse_reporting.taxonomy.models import QuestionSet
from pse_reporting.taxonomy.queries import (
    catalogue,
    offered_starter_sets,
    stored_sets,
    unused_key,
    unused_link_id,
)
from pse_reporting.web.events.refusals import saying_any_refusal
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import history_of
from pse_reporting.web.shared.outcomes import say_what_was_done
from pse_reporting.web.shared.requests import as_id
from pse_reporting.web.taxonomy.question_sets.forms import GroupForm, QuestionForm, SetForm
from pse_reporting.web.taxonomy.question_sets.outline import outline_of

_FORM_PAGE = "taxonomy/question_sets/form.html"
_PLACES_BY_BUTTON = {"up": -1, "down": 1}


@needs(Permission.CURATE)
def question_sets(request: HttpRequest, user: User) -> HttpResponse:
    sets = stored_sets()
    terms = catalogue()
    listed = []
    for value in sorted(sets.values.values(), key=lambda value: (value.retired, value.name.casefold())):
        rule = rule_in_words(value.applies, value.key, sets, terms)
        listed.append((sets.rows[value.key], len(list(value.questions())), rule))
    context = {"listed": listed, "offered_sets": offered_starter_sets()}
    return render(request, "taxonomy/question_sets/list.html", context)


@needs(Permission.CURATE)
def new_set(request: HttpRequest, user: User) -> HttpResponse:
    form = SetForm(posted(request), questionnaires.QuestionSet(key="", name=""), version=0)
    del form.fields["retired"]
    if form.is_valid():
        with form.showing_errors():
            value = replace(form.changed_set(), key=unused_key(form.cleaned_data["name"]))
            row = save_question_set(curator=user, value=value, version=0)
            return redirect("question-set", row.pk)
    return render(
        request, _FORM_PAGE, {"form": form, "title": "A new set of questions", "rule_is_open": True}
    )


@needs(Permission.CURATE)
def question_set(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    row = get_object_or_404(QuestionSet, pk=pk)
    if request.method == "POST":
        with saying_any_refusal(request):
            value = _rearranged(_value_of(row), request.POST.get("do", ""))
            save_question_set(curator=user, value=value, version=as_id(request.POST.get("version")))
            say_what_was_done(request, "The set is changed.")
        return redirect("question-set", pk)
    context = {"question_set": row, "outline": outline_of(row), "history": history_of(row)}
    return render(request, "taxonomy/question_sets/set.html", context)


def _rearranged(value: questionnaires.QuestionSet, pressed: str) -> questionnaires.QuestionSet:
    """Each button sends a verb and a link id, as in "up:dose"."""
    verb, _, link_id = pressed.partition(":")
    if verb == "remove":
        return without(value, link_id)
    if verb not in _PLACES_BY_BUTTON:
        raise BadRequest
    return moved(value, link_id, _PLACES_BY_BUTTON[verb])


@needs(Permission.CURATE)
def edit_set(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    row = get_object_or_404(QuestionSet, pk=pk)
    form = SetForm(posted(request), _value_of(row), row.version)
    return _save_or_draw(request, user, row, form, title=f"The set “{row}”", rule_is_open=True)


@needs(Permission.CURATE)
def edit_group(request: HttpRequest, user: User, pk: int, group: int | None = None) -> HttpResponse:
    row = get_object_or_404(QuestionSet, pk=pk)
    value = _value_of(row)
    link_id = get_object_or_404(row.groups, pk=group).link_id if group else unused_link_id(row, "group")
    groups = {one.link_id: one for one in value.groups}
    form = GroupForm(posted(request), value, row.version, groups.get(link_id, questionnaires.Group(link_id)))
    return _save_or_draw(request, user, row, form, title=f"A group of questions in “{row}”")


@needs(Permission.CURATE)
def edit_question(request: HttpRequest, user: User, pk: int, question: int | None = None) -> HttpResponse:
    """Saving a question that was removed brings it back."""
    row = get_object_or_404(QuestionSet, pk=pk)
    if question:
        link_id = get_object_or_404(row.questions, pk=question).link_id
        latest = row.questions.get(link_id=link_id, replaced=False)
        shown = latest.as_value()
        group = latest.group.link_id if latest.group else ""
    else:
        shown = questionnaires.Question(unused_link_id(row, "question"), text="")
        group = request.GET.get("group", "")
    form = QuestionForm(posted(request), _value_of(row), row.version, shown, group)
    return _save_or_draw(
        request, user, row, form, title=f"A question in “{row}”", keeps_answers=bool(question)
    )


def _value_of(row: QuestionSet) -> questionnaires.QuestionSet:
    return stored_sets().values[row.key]


def _save_or_draw(
    request: HttpRequest,
    user: User,
    row: QuestionSet,
    form: SetForm | GroupForm | QuestionForm,
    **context: Any,
) -> HttpResponse:
    if form.is_valid():
        with form.showing_errors(), form.editing(row):
            try:
                save_question_set(
                    curator=user, value=form.changed_set(), version=form.cleaned_data["version"]
                )
            except NothingChangedError:
                say_what_was_done(request, None)
            else:
                say_what_was_done(request, "The set is saved.")
            return redirect("question-set", row.pk)
    return render(request, _FORM_PAGE, {"form": form, "question_set": row, **context})
