"""Confirming suggested tags, for one event or for a page of untagged ones."""

from collections import defaultdict

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import confirm_suggested_tags
from pse_reporting.events.models import Event
from pse_reporting.events.queries import newest_first, overseen_by, untagged_events, with_details
from pse_reporting.matching.text.queries import offers_for
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id

_EVENTS_A_PAGE = 20
_CONFIDENCE_THAT_STARTS_TICKED = 0.75


@needs(Permission.REVIEW)
def suggested(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        return _confirm(request, user)
    events = newest_first(with_details(untagged_events(user))).select_related("reading")
    page = Paginator(events, _EVENTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "offers_by_event": {event: offers_for(event) for event in page},
        "ticked_from": _CONFIDENCE_THAT_STARTS_TICKED,
    }
    return render(request, "events/suggested.html", context)


def _confirm(request: HttpRequest, officer: User) -> HttpResponse:
    tagged = confirm_suggested_tags(officer=officer, ticked=_ticked_terms(request, officer))
    messages.success(request, f"Tags confirmed on {tagged} event{pluralize(tagged)}.")
    came_from_event_id = as_id(request.GET.get("event"))
    if came_from_event_id:
        return redirect("event", came_from_event_id)
    return redirect(request.get_full_path())


def _ticked_terms(request: HttpRequest, officer: User) -> dict[Event, list[Term]]:
    """Each tick is sent as an event's id and a term's, with a colon between them."""
    known = catalogue().terms
    by_event_id = defaultdict(list)
    for tick in request.POST.getlist("accept"):
        event_id, _, term_id = tick.partition(":")
        term = known.get(as_id(term_id))
        if term:
            by_event_id[as_id(event_id)].append(term)
    overseen = overseen_by(officer)
    ticked = {}
    for pk in sorted(by_event_id):
        ticked[get_object_or_404(overseen, pk=pk)] = by_event_id[pk]
    return ticked
