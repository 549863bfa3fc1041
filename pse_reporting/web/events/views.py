"""The event list, and correcting an event's tags."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from pse_reporting.accounts.models import User
from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.events.actions import retag_event
from pse_reporting.events.models import Event, Kind
from pse_reporting.events.queries import (
    DatedBy,
    Selection,
    visible_to,
    with_details,
)
from pse_reporting.insights.queries import usual_start
from pse_reporting.privacy.queries import DueToBeDeleted
from pse_reporting.web.events.filters import filter_context, page_filter
from pse_reporting.web.events.forms import TagsForm
from pse_reporting.web.events.table import sorted_page
from pse_reporting.web.insights.questions.search_boxes import answer_if_asked
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.outcomes import say_what_was_done

EVENTS_A_PAGE = 25

# Each tab's words and address, by the heading of its list.
_TABS = {
    "Events": ("Events", "?"),
    "Good care": ("Good care", "?kind=good_care"),
    "Linked and set-aside reports": ("Linked and set aside", "?uncounted=1"),
}


@needs(Permission.READ_FIGURES)
def event_list(request: HttpRequest, user: User) -> HttpResponse:
    if Permission.READ_EVENTS not in permissions_of(user):
        # Every figure leads here, and an executive gets the chart of its events in place of their list.
        return redirect(reverse("trends", query=request.GET))
    chosen = page_filter(request, user)
    # An answer is about all events, so within a list of its own whatever is typed is searched for.
    answer = None if chosen.is_a_list_of_its_own else answer_if_asked(request, user)
    if answer:
        return answer
    heading = _list_heading(chosen.selection)
    lists = [(words, address, name == heading) for name, (words, address) in _TABS.items()]
    context = {**filter_context(chosen), "heading": heading, "lists": lists}
    if chosen.selection:
        context.update(_listing(request, user, chosen.selection))
    return render(request, "events/list.html", context)


def _listing(request: HttpRequest, user: User, selection: Selection) -> dict[str, Any]:
    events = selection.events_for(user)
    # A late report of an old event is still news, so the usual order is that of reporting.
    order = DatedBy.HAPPENED if request.GET.get("order") == DatedBy.HAPPENED else DatedBy.REPORTED
    page = sorted_page(request, order.newest_first(events), EVENTS_A_PAGE)
    return {
        "page": page,
        "order": order,
        "chart_query": _from_the_first_month(selection, events).query_string(),
    }


def _from_the_first_month(selection: Selection, events: QuerySet[Event]) -> Selection:
    """A chart with no first day has the last two years, and would leave out the list's older events."""
    first_day = None if selection.since else selection.dated_by.first_day(events)
    if first_day is None or first_day >= usual_start(selection.until):
        return selection
    return selection.between(first_day.replace(day=1), selection.until)


def _list_heading(selection: Selection | None) -> str:
    if selection and selection.uncounted:
        return "Linked and set-aside reports"
    if selection and selection.kinds == (Kind.GOOD_CARE,):
        return "Good care"
    if selection and DueToBeDeleted() in selection.narrowings:
        return "Due to be deleted"
    return "Events"


@needs(Permission.READ_EVENTS)
def edit_tags(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    event = get_object_or_404(with_details(visible_to(user, uncounted=True)), pk=pk)
    form = TagsForm(posted(request), initial=TagsForm.showing(event.term_ids()))
    if form.is_valid():
        with form.showing_errors():
            changed = retag_event(user=user, event=event, add=form.added_terms(), remove=form.removed_terms())
            say_what_was_done(request, "Tags saved." if changed else None)
            return redirect("event", event.pk)
    return render(request, "events/tags.html", {"event": event, "form": form})
