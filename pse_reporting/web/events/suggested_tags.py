"""Confirming suggested tags, for one event or for a page of untagged ones."""

from collections import defaultdict

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.actions import retag_event
from pse_reporting.events.queries import is_tagged, newest_first, overseen_by, with_details
from pse_reporting.limits import TERMS_AN_EVENT
from pse_reporting.matching.text.queries import offers_for
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id

TICKED_FROM = 0.75


@needs(Permission.REVIEW)
def suggested(request: HttpRequest, user: User) -> HttpResponse:
    if request.method == "POST":
        count = _confirm(user, request.POST.getlist("accept"))
        messages.success(request, f"Tags confirmed on {count} event{'' if count == 1 else 's'}.")
        event_id = as_id(request.GET.get("event"))
        return redirect("event", event_id) if event_id else redirect(request.get_full_path())
    untagged = with_details(overseen_by(user).filter(~is_tagged())).select_related("reading")
    page = Paginator(newest_first(untagged), 20).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [(event, offers_for(event)) for event in page],
        "ticked_from": TICKED_FROM,
    }
    return render(request, "events/suggested.html", context)


def _confirm(officer: User, accepted: list[str]) -> int:
    known, by_event = catalogue().terms, defaultdict(list)
    for event_id, _, term_id in (pair.partition(":") for pair in accepted):
        if (term := known.get(as_id(term_id))) and not term.retired:
            by_event[as_id(event_id)].append(term)
    for pk, terms in sorted(by_event.items()):
        retag_event(
            user=officer, event=get_object_or_404(overseen_by(officer), pk=pk), add=terms[:TERMS_AN_EVENT]
        )
    return len(by_event)
