"""The "Other" workbench."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.http import urlencode

from ontology import AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.insights.missing_terms.actions import require_effect, undo_retagging
from pse_reporting.insights.missing_terms.queries import (
    Group,
    other_groups,
    retaggings_visible_to,
    unsorted_events,
)
from pse_reporting.limits import EVENTS_A_RETAGGING
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.insights.missing_terms.forms import RetagForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.picker import as_id


@needs(Permission.REVIEW)
def workbench(request: HttpRequest, user: User) -> HttpResponse:
    if "undo" in request.POST:
        _undo(request, user)
        return redirect("other")
    page = Paginator(other_groups(user), 6).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "rows": [
            (group, f"{reverse('retag-group')}?{urlencode({'event': group.event_ids}, doseq=True)}")
            for group in page
        ],
        "unsorted": unsorted_events(user).count(),
        "retaggings": retaggings_visible_to(user)[:10],
    }
    return render(request, "insights/missing_terms/workbench.html", context)


def _undo(request: HttpRequest, user: User) -> None:
    retagging = retaggings_visible_to(user).filter(pk=as_id(request.POST["undo"])).first()
    if retagging is None:
        messages.error(request, "That retagging is no longer here. Someone may have undone it already.")
        return
    restored = undo_retagging(officer=user, retagging=retagging)
    if retagging.waiting:
        messages.success(request, "Undone. The events will not get the term.")
    elif restored:
        messages.success(request, f"Undone for {restored} event{pluralize(restored)}.")
    else:
        messages.error(request, "No event was changed back, because their tags have been edited since.")


@needs(Permission.REVIEW)
def retag(request: HttpRequest, user: User) -> HttpResponse:
    group = Group(user, list(dict.fromkeys(map(as_id, request.GET.getlist("event"))))[:EVENTS_A_RETAGGING])
    proposal = group.proposal
    initial = {
        "terms": [proposal.term] if proposal.term else [],
        "label": proposal.label,
        "parents": [proposal.parent] if proposal.parent else [],
        "events": group.event_ids,
    }
    form = RetagForm(posted(request), initial=initial)
    ticks: Any = form.fields["events"]
    ticks.choices = [(event.pk, event.narrative[:300] or event.reference) for event in group.events]
    for name in ("terms", "parents"):
        form.fields[name].widget.axes = catalogue().axes_of_kind(AxisKind.SUBJECT)
    if form.is_valid():
        chosen = form.cleaned_data
        events = [event for event in group.events if event.pk in chosen["events"]]
        with form.showing_errors():
            with transaction.atomic():
                require_effect(form.retag(user, events))
            messages.success(
                request, "Retagged." if chosen["terms"] else "The term is in the curator's draft."
            )
            return redirect("other")
    return render(
        request, "shared/forms/page.html", {"form": form, "title": "Retag the group", "verb": "Retag"}
    )
