"""A rater's pages: judging cases at leisure, or pairs of terms against the clock."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.studies.actions import Timing, rate_against_the_clock, rate_pair
from pse_reporting.studies.models import Pair, Rater, Relevance
from pse_reporting.studies.queries import (
    SCALE,
    blind_pair,
    first_unrated_position,
    pairs_in_order,
    places_as_rater,
)
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id


@needs(Permission.SIGNED_IN)
def rate(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    rater = get_object_or_404(places_as_rater(user), study=pk)
    if rater.study.closed_on:
        return _say_it_has_closed(request, rater)
    try:
        return _rate(request, rater)
    except ValidationError:
        # It closed while the answer was on its way.
        return _say_it_has_closed(request, rater)


def _say_it_has_closed(request: HttpRequest, rater: Rater) -> HttpResponse:
    if request.method == "POST":
        messages.error(request, "The study closed before that answer arrived, so it was not kept.")
        return redirect(request.path)
    context = {"study": rater.study, "has_rated": rater.ratings.exists()}
    return render(request, "studies/closed.html", context)


def _rate(request: HttpRequest, rater: Rater) -> HttpResponse:
    if rater.study.is_of_cases:
        return _rate_cases(request, rater)
    if request.method == "POST":
        return _save_term_rating(request, rater)
    return _next_term_pair(request, rater)


def _rate_cases(request: HttpRequest, rater: Rater) -> HttpResponse:
    pairs = pairs_in_order(rater)
    asked_position = as_id(request.GET.get("case"))
    if asked_position > len(pairs):
        raise Http404
    if request.method == "POST":
        return _save_case_rating(request, rater, pairs, asked_position)

    position = asked_position or first_unrated_position(rater, pairs)
    context: dict[str, Any] = {
        "study": rater.study,
        "position": position,
        "total": len(pairs),
        "scale": Relevance.choices,
    }
    if position:
        context["pair"] = blind_pair(rater, pairs[position - 1])
        context["previous_position"] = position - 1
    return render(request, "studies/rate_cases.html", context)


def _save_case_rating(
    request: HttpRequest, rater: Rater, pairs: Sequence[Pair], position: int
) -> HttpResponse:
    value = as_id(request.POST.get("value"))
    if not position or value not in Relevance.values:
        raise BadRequest
    rate_pair(rater=rater, pair=pairs[position - 1], value=value)
    if position < len(pairs):
        return redirect(f"{request.path}?case={position + 1}")
    return redirect(request.path)


def _next_term_pair(request: HttpRequest, rater: Rater) -> HttpResponse:
    pairs = pairs_in_order(rater)
    position = first_unrated_position(rater, pairs)
    context = {
        "study": rater.study,
        "pair": pairs[position - 1] if position else None,
        "position": position,
        "total": len(pairs),
        "scale": SCALE,
    }
    return render(request, "studies/rate_terms.html", context)


def _save_term_rating(request: HttpRequest, rater: Rater) -> HttpResponse:
    sent_value = request.POST.get("value", "")
    timing = rate_against_the_clock(
        rater=rater,
        pair_id=as_id(request.POST.get("pair")),
        value=as_id(sent_value) if sent_value.isdigit() else None,
        latency_ms=as_id(request.POST.get("latency")),
    )
    if timing is Timing.MISSED:
        return redirect(f"{request.path}?missed=1")
    return redirect(f"{request.path}?started=1")
