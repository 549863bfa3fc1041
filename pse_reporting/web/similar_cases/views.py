"""Similar cases, for an event or for terms alone, and the votes on them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh, trigger_client_event

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import Permission
from pse_reporting.events.models import Event, Harm
from pse_reporting.events.visibility import units_in_scope, visible_to
from pse_reporting.insights.recommender.recommendations import recommend, terms_of
from pse_reporting.limits import MATCHES_A_SEARCH, SEARCH_LENGTH
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.feedback.weights import current_weights, last_move, weighted_axes
from pse_reporting.matching.search.index import Filters
from pse_reporting.matching.search.similar import Options, SimilarCases, similar_to, similar_to_event
from pse_reporting.matching.text.related_terms import related_terms
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.web.insights.questions.search_boxes import answer_if_asked
from pse_reporting.web.receipt.views import verdict_in
from pse_reporting.web.shared.forms import DateInput, Form, TextField, offer_units
from pse_reporting.web.shared.guards import is_htmx, needs
from pse_reporting.web.shared.picker import TermsField, as_id
from similarity.measures import DEFAULT_MEASURE, Measure

_MEASURES = {
    Measure.VS_WEIGHTED: "Shared terms, rare ones counting more (usual)",
    Measure.VS: "Shared terms, all alike (vs)",
    Measure.NTO: "Overlap with the shorter list (nto)",
    Measure.IC_BEST_MATCH: "Each term's best match (ic-best-match)",
    Measure.IC: "All pairs of terms (ic)",
}


class OptionsForm(Form):
    axis = forms.MultipleChoiceField(
        label="Compare only on",
        choices=lambda: [(name, name) for name in weighted_axes()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    since = forms.DateField(label="From", widget=DateInput, required=False)
    until = forms.DateField(label="To", widget=DateInput, required=False)
    unit = forms.ModelChoiceField(Unit.objects.all(), required=False)
    harm = forms.ChoiceField(choices=[("", "Any"), *Harm.choices], required=False)
    measure = forms.ChoiceField(choices=list(_MEASURES.items()), initial=DEFAULT_MEASURE, required=False)
    terms_only = forms.BooleanField(label="Confirmed terms only, at equal weights", required=False)
    top = forms.IntegerField(label="How many", min_value=1, max_value=MATCHES_A_SEARCH, required=False)

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.is_draft = False
        offer_units(self.fields["unit"], units_in_scope(user), "Any")

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", "The last day must not be before the first.")

    def options(self) -> Options:
        chosen = self.cleaned_data
        filters = Filters(
            chosen["since"], chosen["until"], chosen["unit"] and chosen["unit"].pk, chosen["harm"]
        )
        measure = Measure(chosen["measure"] or DEFAULT_MEASURE)
        return Options(chosen["top"] or Options.top, measure, chosen["axis"], filters, chosen["terms_only"])

    def is_narrowed(self) -> bool:
        return not self.is_valid() or self.options() != Options(axes=[])


class TermSearchForm(OptionsForm):
    q = TextField(
        label="What are you looking for?",
        help_text=(
            "Describe an event, or ask: “What goes with falls at night?”, “What have we tried for "
            "wrong-patient errors?”"
        ),
        rows=2,
        max_length=SEARCH_LENGTH,
        required=False,
    )
    terms = TermsField(label="Or with terms")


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
    return render(request, "similar/results.html", similar_context(request, user, event))


@needs(Permission.READ_EVENTS)
def weights_status(request: HttpRequest, user: User) -> HttpResponse:
    status = _weights_status(as_id(request.GET.get("seen")))
    response = render(request, "similar/weights_status.html", status)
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
    return render(request, "similar/search.html", context)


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
    response = render(request, "similar/verdict.html", {"event": event, "case": case, "just_voted": True})
    return trigger_client_event(response, "voted", after="settle")
