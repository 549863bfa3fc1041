"""Sending a question that was typed into a search box on to its answer."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from pse_reporting.insights.questions.queries import link_question
from pse_reporting.web.shared.forms import typed_search


def answer_if_asked(request: HttpRequest) -> HttpResponse | None:
    """The address holds how the question was read, so that a form can correct it."""
    if "as-words" in request.GET or not (reading := link_question(question := typed_search(request))):
        return None
    query = vars(reading) | {
        "asked": question,
        "terms": [term.pk for term in reading.terms],
        "unit": reading.unit and reading.unit.pk,
        "unused": " ".join(reading.unused),
    }
    return redirect(f"{reverse('answer')}?{urlencode({k: v for k, v in query.items() if v}, doseq=True)}")
