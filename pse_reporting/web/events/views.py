"""The event list, an event's page, and correcting its tags."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from narrative.assertions import Assertion
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission, permissions_of
from pse_reporting.events.actions import retag_event
from pse_reporting.events.models import Event, Kind
from pse_reporting.events.places.queries import cross_references_of
from pse_reporting.events.queries import (
    DatedBy,
    Selection,
    editable_lessons,
    scope_of,
    tags_as_filed,
    tags_by_axis,
    visible_to,
    with_details,
)
from pse_reporting.insights.queries import usual_start
from pse_reporting.matching.models import Mention
from pse_reporting.matching.text.queries import offers_for
from pse_reporting.privacy.queries import DueToBeDeleted
from pse_reporting.reviews.answers.queries import asked_of_handler, situation_of
from pse_reporting.reviews.corrective_actions.queries import actions_of_event
from pse_reporting.reviews.duties.queries import deadlines_of, stages_of
from pse_reporting.reviews.investigations.queries import response_to, reviews_visible_to
from pse_reporting.reviews.triage.queries import is_kept_from_managers
from pse_reporting.web.events.event_context import reports_context
from pse_reporting.web.events.filters import filter_context, page_filter
from pse_reporting.web.events.forms import TagsForm
from pse_reporting.web.events.table import sorted_page
from pse_reporting.web.insights.questions.search_boxes import answer_if_asked
from pse_reporting.web.shared.forms import posted
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history
from pse_reporting.web.shared.outcomes import say_what_was_done
from pse_reporting.web.similar_cases.views import similar_context

EVENTS_A_PAGE = 25

# The tabs, each under the heading of its list.
_LISTS = {"Events": "?", "Good care": "?kind=good_care", "Linked and set-aside reports": "?uncounted=1"}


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
    context = {**filter_context(chosen), "heading": _list_heading(chosen.selection), "lists": _LISTS}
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
def event_page(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    events = with_details(visible_to(user, uncounted=True)).select_related("reading", "assignee", "alert")
    event = get_object_or_404(events, pk=pk)
    context = {
        "harm_in_words": _harm_in_words(event),
        "own_questions": asked_of_handler(event, situation_of(event)),
        "tags_by_axis": tags_by_axis(event),
        "tags_as_filed": tags_as_filed(event),
        "offers": offers_for(event) if scope_of(user).oversees(event) else [],
        "mentions": [(mention, _mention_in_words(mention)) for mention in event.mentions.all()],
        "published_lessons": event.lessons.all(),  # `with_details` has fetched only these.
        "unpublished_lessons": editable_lessons(user).filter(events=event, published_on=None),
        "deadlines": deadlines_of(event).filter(conversations=None),  # The rest are shown as candour.
        "candour_stages": stages_of(event),
        "cross_references": cross_references_of(event),
        "today": today(),
        "is_kept_from_managers": is_kept_from_managers(event),
        "notes": event.notes.select_related("author"),
        "reviews": reviews_visible_to(user).filter(events=event),
        "response": response_to(event),
        "own_actions": actions_of_event(user, event),
        "history": event_history(user, event),
        **reports_context(user, event),
        **similar_context(request, user, event),
    }
    return render(request, "events/event.html", context)


def _mention_in_words(mention: Mention) -> str:
    parts = [mention.kind]
    if mention.assertion != Assertion.AFFIRMED:
        parts.append(mention.assertion)
    if mention.verdict:
        parts.append("confirmed")
    return ", ".join(parts)


def _harm_in_words(event: Event) -> str:
    if event.own_harm is not None:
        return f"{event.get_harm_display()}, from a linked report"
    if event.harm:
        return f"{event.get_harm_display()}, graded by {event.get_harm_graded_by_display()}"
    return "Ungraded"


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
