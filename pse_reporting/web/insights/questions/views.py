"""The answer to a question, with a form that corrects how it was read."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from patterns.questions import Asks
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.queries import with_details
from pse_reporting.insights.questions.queries import (
    Question,
    answer_question,
    read_question,
    units_out_of_sight,
)
from pse_reporting.insights.trends.queries import lay_out_line_chart
from pse_reporting.web.events.filters import filter_context, page_filter
from pse_reporting.web.insights.figures import reader_for, reader_for_question
from pse_reporting.web.insights.questions.addresses import OTHER, answer_url
from pse_reporting.web.insights.questions.forms import ROW_HEADINGS, AsksForm, NewQuestionForm
from pse_reporting.web.insights.trends.addresses import events_within, narrowed_query
from pse_reporting.web.shared.guards import needs

_NEWEST_EVENTS_LISTED = 10
_EXAMPLES = [
    "Are falls increasing?",
    "Pressure ulcers by unit",
    "What goes with falls?",
    "How many medication errors last month?",
    "What have we tried for falls?",
]
_OTHER_DAYS = (f"{OTHER}-since", f"{OTHER}-until")


@needs(Permission.READ_FIGURES)
def answer(request: HttpRequest, user: User) -> HttpResponse:
    if "ask" in request.GET:
        return _ask(request, user)

    chosen = page_filter(request, reader_for(user))
    other = page_filter(request, user, prefix=OTHER)
    options = AsksForm(request.GET)
    unused = [words for words in request.GET.getlist("unused") if words]
    context = {
        **filter_context(chosen),
        "new_question": NewQuestionForm(initial={"ask": request.GET.get("asked", "")}),
        "examples": [] if request.GET else _EXAMPLES,
        "options": options,
        "other_form": other.form,
        "unused": unused,
        "notes": request.GET.getlist("note"),
        "carried": _carried(request.GET),
        # A number that ignores part of the question would be taken for its answer.
        "is_withheld": bool(unused) and "anyway" not in request.GET,
        "anyway_query": narrowed_query(request.GET, {"anyway": 1}),
        "as_words_query": narrowed_query(request.GET, {"anyway": 1, "q": " ".join(unused)}),
    }
    wants_an_answer = bool(request.GET) and not context["is_withheld"]
    if wants_an_answer and options.is_valid() and chosen.selection and other.selection:
        question = options.question(chosen.selection, other.selection)
        try:
            context.update(_answered(user, question) if question else {})
        except ValidationError as error:
            chosen.form.add_error(None, error)
    return render(request, "insights/questions/answer.html", context)


def _ask(request: HttpRequest, user: User) -> HttpResponse:
    """Whatever is typed into this page's own box is a question."""
    form = NewQuestionForm(request.GET)
    if form.is_valid():
        typed = form.cleaned_data["ask"]
        return redirect(answer_url(read_question(typed, user), typed))
    return render(request, "insights/questions/answer.html", {"new_question": form})


def _carried(query: QueryDict) -> list[tuple[str, str]]:
    """What the correcting form sends again, though it does not show it."""
    names = [name for name in query if name.startswith(f"{OTHER}-") and name not in _OTHER_DAYS]
    return [(name, value) for name in ["asked", "unused", *names] for value in query.getlist(name)]


def _answered(user: User, question: Question) -> dict[str, Any]:
    reader = reader_for_question(user, question)
    out_of_sight = units_out_of_sight(reader, question.selection)
    if out_of_sight and len(out_of_sight) == len(question.selection.units):
        return {"units_out_of_sight": out_of_sight}

    found = answer_question(reader, question)
    selection = found.selection
    address_of = events_within(QueryDict(selection.query_string()))
    events = selection.dated_by.newest_first(with_details(selection.events_for(user)))
    return {
        "units_out_of_sight": out_of_sight,
        "asks": question.asks,
        "answer": found,
        "selection": selection,
        "row_heading": _row_heading(question),
        "charts": [lay_out_line_chart(trend, address_of) for trend in found.trends],
        "edges": found.edges,
        "recommendations": found.recommendations,
        "asked_count": found.count,
        "asked_query": selection.query_string(),
        "events": events[:_NEWEST_EVENTS_LISTED],
        "today": today(),
    }


def _row_heading(question: Question) -> str:
    if question.by:
        return ROW_HEADINGS[question.by]
    return "Period" if question.asks == Asks.COMPARISON else "Which"
