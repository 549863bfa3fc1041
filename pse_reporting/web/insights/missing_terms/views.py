"""The groups of events that are missing a term, and the page that retags one."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission
from pse_reporting.insights.missing_terms.actions import retag_unless_done_already, undo_retagging
from pse_reporting.insights.missing_terms.queries import (
    Group,
    TermChoice,
    events_that_fit,
    missing_terms,
    new_terms,
    retaggings_visible_to,
)
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.queries import catalogue
from pse_reporting.web.insights.missing_terms.forms import RetagForm
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.requests import as_id

_GROUPS_A_PAGE = 6
_LATEST_RETAGGINGS = 10


@needs(Permission.REVIEW)
def workbench(request: HttpRequest, user: User) -> HttpResponse:
    if "undo" in request.POST:
        _undo(request, user)
        return redirect("other")
    missing = missing_terms(user)
    page = Paginator(missing.groups, _GROUPS_A_PAGE).get_page(request.GET.get("page"))
    groups = Group.each_of(user, page)
    retaggings = retaggings_visible_to(user).annotate(event_count=Count("events")).order_by("-pk")
    context = {
        "page": page,
        "new_terms": new_terms(),
        "groups": [(group, reverse("retag-group", query={"event": group.event_ids})) for group in groups],
        "missing_count": missing.count,
        "retaggings": retaggings[:_LATEST_RETAGGINGS],
    }
    return render(request, "insights/missing_terms/workbench.html", context)


def _undo(request: HttpRequest, user: User) -> None:
    retagging = retaggings_visible_to(user).filter(pk=as_id(request.POST["undo"])).first()
    if retagging is None:
        messages.error(request, "That retagging is no longer here. Someone may have undone it already.")
        return
    changed_back = undo_retagging(officer=user, retagging=retagging)
    if retagging.waiting:
        messages.success(request, "Undone. The events will not get the term.")
    elif changed_back:
        messages.success(request, f"Undone for {changed_back} event{pluralize(changed_back)}.")
    else:
        messages.error(request, "No event was changed back, because their tags have been edited since.")


@needs(Permission.REVIEW)
def retag_page(request: HttpRequest, user: User) -> HttpResponse:
    term = catalogue().terms.get(as_id(request.GET.get("term", "")))
    if term and "event" not in request.GET:
        return _go_to_events_that_fit(request, user, term)
    group = Group.of(user, [as_id(text) for text in request.GET.getlist("event")])
    proposal = TermChoice(term=term) if term else group.proposal
    form = RetagForm(group, proposal, posted(request))
    if form.is_valid():
        choice = form.choice()
        with form.showing_errors():
            retag_unless_done_already(officer=user, events=form.ticked_events(), choice=choice)
            messages.success(request, "Retagged." if choice.term else "The term is in the curator's draft.")
            return redirect("other")
    context = {"form": form, "title": "Retag the group", "verb": "Retag"}
    return render(request, "shared/forms/page.html", context)


def _go_to_events_that_fit(request: HttpRequest, user: User, term: Term) -> HttpResponse:
    """The address names the events, so that the list cannot change while it is being checked."""
    event_ids = events_that_fit(user, term)
    if not event_ids:
        messages.info(request, f"No more past events were found for “{term}”.")
        return redirect("other")
    return redirect(reverse("retag-group", query={"term": term.pk, "event": event_ids}))
