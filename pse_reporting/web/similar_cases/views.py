"""Similar cases, for an event or for terms alone, and the votes on them."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event
from pse_reporting.events.queries import visible_to
from pse_reporting.insights.recommender.queries import recommend, terms_of
from pse_reporting.matching.feedback.actions import vote_on_match
from pse_reporting.matching.feedback.queries import current_weights, last_move
from pse_reporting.matching.search.queries import SimilarCases, similar_to, similar_to_event
from pse_reporting.matching.text.queries import related_terms
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.insights.questions.search_boxes import answer_if_asked
from pse_reporting.web.receipt.views import verdict_in
from pse_reporting.web.shared.guards import is_htmx, needs
from pse_reporting.web.shared.picker import as_id
from pse_reporting.web.similar_cases.forms import OptionsForm, TermSearchForm


def _results(user: User, form: OptionsForm, cases: SimilarCases, terms: dict[int, float]) -> dict[str, Any]:
    precedents = [case.event for case in cases.precedents]
    recommendations = recommend(user, terms, precedents) if precedents else []
    return {"options": form, "cases": cases, "recommendations": recommendations, "today": today()}


def similar_context(request: HttpRequest, user: User, event: Event) -> dict[str, Any]:
    form = OptionsForm(user, request.GET)
    cases = similar_to_event(user, event, form.options()) if form.is_valid() else SimilarCases([])
    return _results(user, form, cases, terms_of([event])) | _weights_status(None) | {"event": event}


def _weights_status(seen: int | None) -> dict[str, Any]:
    move = last_move()
    latest = move.pk if move else 0
    return {
        "last_move": move,
        "frozen": current_weights().frozen,
        "seen_move": latest if seen is None else seen,
        "just_moved": seen is not None and latest > seen,
    }


@needs(Permission.READ_EVENTS)
def similar_list(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(visible_to(user, uncounted=True), pk=pk)
    return render(request, "similar_cases/results.html", similar_context(request, user, event))


@needs(Permission.READ_EVENTS)
def weights_status(request: HttpRequest, user: User) -> HttpResponse:
    status = _weights_status(as_id(request.GET.get("seen")))
    response = render(request, "similar_cases/weights_status.html", status)
    return trigger_client_event(response, "ranking-changed") if status["just_moved"] else response


@needs(Permission.READ_EVENTS)
def term_search(request: HttpRequest, user: User) -> HttpResponse:
    if answer := answer_if_asked(request):
        return answer
    form = TermSearchForm(user, request.GET)
    text, terms = (form.cleaned_data["q"], form.cleaned_data["terms"]) if form.is_valid() else ("", [])
    tags = catalogue().tags(term.pk for term in terms)
    cases = similar_to(user, text, tags, form.options()) if text or terms else SimilarCases([])
    context = _results(user, form, cases, {term.pk: 1 for term in terms}) | {
        "asked": text or terms,
        "related": related_terms(terms),
    }
    return render(request, "similar_cases/search.html", context)


@require_POST
@needs(Permission.READ_EVENTS)
def vote(request: HttpRequest, user: User, pk: int, other: int) -> HttpResponse:
    event, match = (get_object_or_404(visible_to(user, uncounted=True), pk=each) for each in (pk, other))
    agrees, ballot = verdict_in(request), request.POST.get("ballot", "")
    try:
        vote_on_match(voter=user, event=event, match=match, agrees=agrees, ballot=ballot)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        if is_htmx(request):
            return HttpResponseClientRefresh()
    if not is_htmx(request):
        return redirect(f"{reverse('event', args=[pk])}?{request.GET.urlencode()}#similar")
    case = {"event": match, "agrees": agrees, "ballot": ballot}
    response = render(
        request, "similar_cases/verdict.html", {"event": event, "case": case, "just_voted": True}
    )
    return trigger_client_event(response, "voted", after="settle")
