"""Suggested terms and matching lessons, while a reporter types. Nothing typed is stored."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from pse_reporting.accounts.actions import ThrottledError, spend_hint
from pse_reporting.limits import TERMS_AN_EVENT, TEXT_LENGTH
from pse_reporting.matching.search.queries import matching_lessons
from pse_reporting.matching.text.queries import case_of_text, giveaways_in, suggest, worth_offering
from pse_reporting.remembering import remembering
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.report.identity import would_be_anonymous
from pse_reporting.web.shared.picker import TermPicker
from pse_reporting.web.shared.requests import address_of

_MOST_GIVEAWAYS = 10


@csrf_exempt  # It changes nothing.
@require_POST
def hints(request: HttpRequest) -> HttpResponse:
    narrative = request.POST.get("narrative", "")
    term_ids = TermPicker().value_from_datadict(request.POST, None, "terms")
    context = {"hints": hints_for(request, narrative, term_ids), "swapped": True}
    return render(request, "report/hints.html", context)


@remembering()
def hints_for(request: HttpRequest, narrative: str, term_ids: Sequence[int]) -> dict[str, Any]:
    narrative = narrative[:TEXT_LENGTH]
    term_ids = term_ids[:TERMS_AN_EVENT]
    if not narrative.strip() and not term_ids:
        return {}
    try:
        spend_hint(address_of(request), narrative)
    except ThrottledError:
        return {}
    terms = catalogue()
    axes = terms.axes_on_the_form()
    chosen = [terms.terms[term_id] for term_id in term_ids]
    offers = suggest(narrative, axes=[axis.name for axis in axes])
    case = case_of_text(narrative, terms.tags(term_ids))
    return {
        "offers": worth_offering(offers, chosen),
        "lessons": [lesson for lesson, *_ in matching_lessons(case)],
        "url": TermPicker(axes=axes, hints=True).url("terms"),
        "giveaways": _giveaways(request, narrative) if would_be_anonymous(request) else [],
    }


def _giveaways(request: HttpRequest, narrative: str) -> list[str]:
    """The words, in any of the form's texts, that could show who is reporting."""
    texts = [
        narrative,
        request.POST.get("immediate_action", "")[:TEXT_LENGTH],
        request.POST.get("prevention", "")[:TEXT_LENGTH],
    ]
    words = [giveaway.text for giveaway in giveaways_in("\n".join(texts))]
    return list(dict.fromkeys(words))[:_MOST_GIVEAWAYS]
