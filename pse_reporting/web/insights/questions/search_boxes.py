"""Sending a question that was typed into a search box on to its answer."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from pse_reporting.accounts.models import User
from pse_reporting.insights.questions.queries import parse_question
from pse_reporting.web.events.filters import page_filter
from pse_reporting.web.insights.questions.addresses import answer_url

_FILTER_NOT_USED = (
    "The answer goes by your question alone, and not by the filter of the page that you asked it on."
)


def answer_if_asked(request: HttpRequest, user: User) -> HttpResponse | None:
    """Returns None if what was typed is to be searched for as words."""
    typed = request.GET.get("q", "").replace("\0", "").strip()
    if not typed or "as-words" in request.GET:
        return None
    parsed = parse_question(typed, user)
    if parsed is None:
        return None
    beside_the_box = page_filter(request, user).selection
    if beside_the_box and not replace(beside_the_box, words="").is_everything:
        parsed = replace(parsed, notes=[_FILTER_NOT_USED, *parsed.notes])
    return redirect(answer_url(parsed, typed))
