"""An event's page, with a view for each tab."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from narrative.assertions import Assertion
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.queries import Permission
from pse_reporting.events.models import Event, Message, Report
from pse_reporting.events.places.queries import cross_references_of
from pse_reporting.events.queries import (
    readable_lessons,
    scope_of,
    tags_as_filed,
    tags_by_axis,
)
from pse_reporting.matching.models import Mention
from pse_reporting.matching.text.queries import offers_for
from pse_reporting.reviews.answers.queries import asked_of_handler, situation_of
from pse_reporting.reviews.corrective_actions.queries import actions_of_event
from pse_reporting.reviews.duties.queries import deadlines_of, stages_of
from pse_reporting.reviews.investigations.queries import response_to, reviews_visible_to
from pse_reporting.reviews.triage.queries import OpenedEvent, due_soonest, is_kept_from_managers
from pse_reporting.web.events.event_context import opened_or_404, reports_context
from pse_reporting.web.events.tabs import query_from
from pse_reporting.web.shared.guards import needs
from pse_reporting.web.shared.history import event_history
from pse_reporting.web.similar_cases.views import similar_context

# A report that is longer than this is folded, so that it cannot bury the rest of the page.
_LONGEST_UNFOLDED = 1_500
_MOST_LINES_UNFOLDED = 25


@needs(Permission.READ_EVENTS)
def overview(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    opened = opened_or_404(user, pk)
    event = opened.event
    lessons = readable_lessons(user).filter(events=event)
    context = {
        **_every_tab(user, opened, "overview"),
        "is_long": _is_long(event.report),
        "tags_by_axis": tags_by_axis(event),
        "offers": offers_for(event) if scope_of(user).oversees(event) else [],
        "mentions": [(mention, _mention_in_words(mention)) for mention in event.mentions.all()],
        "published_lessons": [lesson for lesson in lessons if lesson.published_on],
        "unpublished_lessons": [lesson for lesson in lessons if not lesson.published_on],
        **similar_context(request, user, event),
    }
    return render(request, "events/overview.html", context)


@needs(Permission.READ_EVENTS)
def handling(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    opened = opened_or_404(user, pk)
    event = opened.event
    context = {
        **_every_tab(user, opened, "handling"),
        "harm_in_words": _harm_in_words(event),
        "own_questions": asked_of_handler(event, situation_of(event)),
        "deadlines": deadlines_of(event).filter(conversations=None),  # The rest are shown as candour.
        "candour_stages": stages_of(event),
        "cross_references": cross_references_of(event),
        "reviews": reviews_visible_to(user).filter(events=event),
        "response": response_to(event),
        "own_actions": actions_of_event(user, event),
    }
    return render(request, "events/handling.html", context)


@needs(Permission.READ_EVENTS)
def conversation(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    opened = opened_or_404(user, pk)
    context = {**_every_tab(user, opened, "messages"), "notes": opened.notes()}
    return render(request, "events/messages.html", context)


@needs(Permission.READ_EVENTS)
def history(request: HttpRequest, user: User, pk: int) -> HttpResponse:
    opened = opened_or_404(user, pk)
    event = opened.event
    context = {
        **_every_tab(user, opened, "history"),
        "history": event_history(user, event),
        "tags_as_filed": tags_as_filed(event),
    }
    return render(request, "events/history.html", context)


def _every_tab(user: User, opened: OpenedEvent, tab: str) -> dict[str, Any]:
    """What the header, the menu and the row of tabs need."""
    event = opened.event
    context = reports_context(user, opened)
    messages = [message for report, _ in context["reports"] for message in report.messages.all()]
    additions = [message for message in messages if message.kind == Message.Kind.FROM_REPORTER]
    return {
        **context,
        "is_on": {tab: True},
        "from_tab": query_from(tab),
        "today": today(),
        "is_kept_from_managers": is_kept_from_managers(event),
        "next_due": due_soonest([event]).get(event.pk),
        "latest_addition": max(additions, key=lambda message: message.pk, default=None),
        "message_count": len(messages),
        "messages_and_notes": len(messages) + opened.notes().count(),
    }


def _is_long(report: Report) -> bool:
    told = "\n".join([report.narrative, report.immediate_action, report.later_actions, report.prevention])
    return len(told) > _LONGEST_UNFOLDED or told.count("\n") > _MOST_LINES_UNFOLDED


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
