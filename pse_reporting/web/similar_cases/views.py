"""Similar cases, for an event or for a search, and the votes on them."""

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
from pse_reporting.events.models import Event, Lesson
from pse_reporting.events.queries import scope_of, visible_to
from pse_reporting.insights.recommender.queries import recommend, terms_of
from pse_reporting.matching.feedback.actions import vote_on_match
from pse_reporting.matching.feedback.queries import axis_questions, weights_status
from pse_reporting.matching.libraries.queries import elsewhere_like
from pse_reporting.matching.search.queries import SimilarCases, similar_to, similar_to_event
from pse_reporting.matching.text.queries import related_terms
from pse_reporting.reviews.corrective_actions.queries import follow_ups
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.routes.queries import only_advises
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.insights.questions.search_boxes import answer_if_asked
from pse_reporting.web.shared.forms import verdict_in
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.opened_events import event_or_404
from pse_reporting.web.shared.requests import as_id, is_htmx
from pse_reporting.web.similar_cases.forms import OptionsForm, TermSearchForm
from pse_reporting.web.similar_cases.record_chart import record_chart

_CARDS_UNFOLDED = 5
_FEWEST_RANKED_UNFOLDED = 2


def similar_context(request: HttpRequest, user: User, event: Event) -> dict[str, Any]:
    """What an event's page needs to draw "Has this happened before?"."""
    form = OptionsForm(user, request.GET)
    cases = SimilarCases(ranked=[])
    if form.is_valid():
        cases = similar_to_event(user, event, form.options(), with_record=True)
    status = weights_status()
    return {
        **_results_context(user, form, cases, terms_of([event])),
        "event": event,
        "chart": record_chart(cases.record, today()) if cases.record else None,
        "weights_status": status,
        "seen_move": status.last_move_id,
    }


def _results_context(
    user: User, form: OptionsForm, cases: SimilarCases, term_weights: dict[int, float]
) -> dict[str, Any]:
    precedents = [case.event for case in cases.precedents]
    recommendations = recommend(user, term_weights, precedents) if precedents else []
    actions = [each.source for each in recommendations if isinstance(each.source, Action)]
    unfolded = max(_CARDS_UNFOLDED - len(cases.serious) - len(cases.earlier), _FEWEST_RANKED_UNFOLDED)
    return {
        "options": form,
        "axis_questions": axis_questions(),
        "first_cases": cases.ranked[:unfolded],
        "more_cases": cases.ranked[unfolded:],
        "cases": cases,
        "elsewhere": elsewhere_like(user, [cases.query], form.options()) if cases.query else None,
        "follow_ups": follow_ups(user, cases.events),
        "recommendations": recommendations,
        "actions_tried": sorted(actions, key=lambda action: action.done_on is None),
        "lessons_learned": [each.source for each in recommendations if isinstance(each.source, Lesson)],
        "today": today(),
    }


@needs(Permission.READ_EVENTS)
def similar_list(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = event_or_404(user, pk)
    context = {
        **similar_context(request, user, event),
        "only_advises": only_advises(user, scope_of(user), event),
    }
    return render(request, "similar_cases/reranked.html", context)


@needs(Permission.READ_EVENTS)
def weights_status_line(request: HttpRequest, user: User) -> HttpResponse:
    status = weights_status(seen_move_id=as_id(request.GET.get("seen")))
    response = render(request, "similar_cases/weights_status.html", {"weights_status": status})
    if status.just_moved:
        trigger_client_event(response, "ranking-changed")
    return response


@needs(Permission.READ_EVENTS)
def term_search(request: HttpRequest, user: User) -> HttpResponse:
    answer_page = answer_if_asked(request, user)
    if answer_page:
        return answer_page

    form = TermSearchForm(user, request.GET)
    chosen = form.cleaned_data if form.is_valid() else {}
    text = chosen.get("q", "")
    terms = chosen.get("terms", [])
    has_query = bool(text or terms)
    cases = SimilarCases(ranked=[])
    if has_query:
        tags = catalogue().tags(term.pk for term in terms)
        cases = similar_to(user, text, tags, form.options())
    context = {
        **_results_context(user, form, cases, term_weights={term.pk: 1 for term in terms}),
        "has_query": has_query,
        "related": related_terms(terms),
    }
    return render(request, "similar_cases/search.html", context)


@require_POST
@needs(Permission.READ_EVENTS)
def vote(request: HttpRequest, user: User, pk: int, match_pk: int) -> HttpResponse:
    visible = visible_to(user, uncounted=True)
    event = get_object_or_404(visible, pk=pk)
    match = get_object_or_404(visible, pk=match_pk)
    agrees = verdict_in(request)
    ballot = request.POST.get("ballot", "")
    try:
        vote_on_match(voter=user, event=event, match=match, agrees=agrees, ballot=ballot)
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        if is_htmx(request):
            return HttpResponseClientRefresh()
    if not is_htmx(request):
        event_page = reverse("event", args=[pk])
        return redirect(f"{event_page}?{request.GET.urlencode()}#similar")

    case = {"event": match, "agrees": agrees, "ballot": ballot}
    context = {"event": event, "case": case, "just_voted": True}
    response = render(request, "similar_cases/verdict.html", context)
    return trigger_client_event(response, "voted", after="settle")
