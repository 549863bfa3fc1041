"""Sending a question that was typed into a search box on to its answer."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from pse_reporting.insights.questions.queries import ParsedQuestion, parse_question
from pse_reporting.web.shared.forms import typed_search


def answer_if_asked(request: HttpRequest) -> HttpResponse | None:
    """Returns None if what was typed is to be searched for as words."""
    if "as-words" in request.GET:
        return None
    typed = typed_search(request)
    question = parse_question(typed)
    if question is None:
        return None
    return redirect(_answer_url(question, typed))


def _answer_url(question: ParsedQuestion, typed: str) -> str:
    """The address holds how the question was parsed, so that a form can correct it."""
    parameters = {
        "asks": question.asks,
        "terms": [term.pk for term in question.terms],
        "unit": question.unit.pk if question.unit else None,
        "since": question.since,
        "until": question.until,
        "unused": " ".join(question.unused),
        "harm": question.harm,
        "least_harm": question.least_harm,
        "kind": question.kind,
        "asked": typed,
    }
    filled = {name: value for name, value in parameters.items() if value}
    return f"{reverse('answer')}?{urlencode(filled, doseq=True)}"
