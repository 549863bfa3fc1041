"""Suggested terms and matching lessons, while a reporter types. Nothing typed is stored."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from pse_reporting.accounts.actions import ThrottledError, spend_hint
from pse_reporting.events.models import Identity
from pse_reporting.limits import TERMS_AN_EVENT, TEXT_LENGTH
from pse_reporting.matching.search.queries import matching_lessons
from pse_reporting.matching.text.queries import case_of_text, giveaways_in, suggest, worth_offering
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.guards import address_of, user_of
from pse_reporting.web.shared.picker import TermPicker


def giveaways(request: HttpRequest, text: str) -> list[str]:
    """Only for a report that would be anonymous."""
    sent = request.POST
    is_anonymous = sent.get("identity") == Identity.ANONYMOUS or not (
        sent.get("identity") or sent.get("name") or user_of(request)
    )
    whole = "\n".join(
        [text, *(sent.get(name, "")[:TEXT_LENGTH] for name in ("immediate_action", "prevention"))]
    )
    return list(dict.fromkeys(each.text for each in giveaways_in(whole)))[:10] if is_anonymous else []


def hints_for(request: HttpRequest, text: str, term_ids: Sequence[int]) -> dict[str, Any]:
    text, term_ids = text[:TEXT_LENGTH], term_ids[:TERMS_AN_EVENT]
    if not (text.strip() or term_ids):
        return {}
    try:
        spend_hint(address_of(request), text)
    except ThrottledError:
        return {}
    terms = catalogue()
    picker = TermPicker(axes=terms.reporter_axes(), hints=True)
    offers = suggest(text, axes=[axis.name for axis in terms.reporter_axes()])
    return {
        "offers": worth_offering(offers, [terms.terms[pk] for pk in term_ids]),
        "lessons": [lesson for lesson, *_ in matching_lessons(case_of_text(text, terms.tags(term_ids)))],
        "url": picker.url("terms"),
        "giveaways": giveaways(request, text),
    }


@csrf_exempt  # it changes nothing
@require_POST
def hints(request: HttpRequest) -> HttpResponse:
    term_ids = TermPicker().value_from_datadict(request.POST, None, "terms")
    return render(
        request,
        "report/hints.html",
        {"hints": hints_for(request, request.POST.get("narrative", ""), term_ids), "swapped": True},
    )
