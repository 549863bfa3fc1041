"""What a list says about each of its events, and the orders that it can put them in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, F, Q, QuerySet, When, prefetch_related_objects

from pse_reporting.accounts.models import User
from pse_reporting.events.harm import at_least
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.models import Event, Harm, Status
from pse_reporting.matching.text.subjects import subject_order
from pse_reporting.reviews.corrective_actions.recurrences import ids_seen_before, recurrences
from pse_reporting.reviews.duties.owed import Duty
from pse_reporting.reviews.safety_alerts.flagging import standing_flags
from pse_reporting.reviews.triage.alerts import awaits_acknowledgement
from pse_reporting.reviews.triage.due_soonest import day_due_soonest, due_soonest

_SHOWN_WITH_EACH = ("reports", "annotations", "unit", "arose_on", "assignee")
_SHOWN_WHILE_OPEN = ("alert", "reading", "marked_term")


@dataclass(frozen=True)
class ListedEvent:
    """Only an open event is looked at for a recurrence or an alert."""

    event: Event
    is_recurrence: bool
    may_be_recurrence: bool
    alert_is_waiting: bool
    is_like_a_safety_alert: bool
    was_seen_before: bool
    has_a_lesson: bool
    next_due: Duty | None


def as_listed(user: User, events: Sequence[Event]) -> list[ListedEvent]:
    """For events that the user may see. It fetches what they lack, in a fixed number of queries."""
    still_open = [event for event in events if event.is_open]
    prefetch_related_objects(events, *_SHOWN_WITH_EACH)
    prefetch_related_objects(still_open, *_SHOWN_WHILE_OPEN)
    recurred = recurrences(user, still_open) if still_open else {}
    seen_before = ids_seen_before(user, events)
    with_a_lesson = set(published_lessons().filter(events__in=events).values_list("events", flat=True))
    like_an_alert = set(standing_flags().filter(event__in=still_open).values_list("event", flat=True))
    next_due = due_soonest(events)
    return [
        ListedEvent(
            event=event,
            is_recurrence=event.is_open and bool(recurred[event.pk].confirmed),
            may_be_recurrence=event.is_open and bool(recurred[event.pk].possible),
            alert_is_waiting=event.is_open and awaits_acknowledgement(event),
            is_like_a_safety_alert=event.pk in like_an_alert,
            was_seen_before=event.pk in seen_before,
            has_a_lesson=event.pk in with_a_lesson,
            next_due=next_due.get(event.pk),
        )
        for event in events
    ]


def sorted_by(events: QuerySet[Event], sort: str) -> QuerySet[Event]:
    """`sort` names a column, after a minus sign to turn it round. Anything else leaves the order as it is.

    Events with nothing in the column come last either way, and equals keep the order that they had.
    """
    column = sort.removeprefix("-")
    keys = subject_order() if column == "subject" else _sort_keys().get(column)
    if keys is None:
        return events
    is_descending = sort.startswith("-")
    order = [key.desc(nulls_last=True) if is_descending else key.asc(nulls_last=True) for key in keys]
    return events.order_by(*order, *events.query.order_by)


def _sort_keys() -> dict[str, list[Any]]:
    return {
        "reference": [F("reference")],
        "unit": [F("unit__name")],
        "date": [F("day")],
        "harm": [_place_among("harm", at_least(Harm.NONE))],
        "who": [_place_among("status", Status.values), F("assignee__name")],
        "due": [day_due_soonest()],
    }


def _place_among(field: str, values: Sequence[str]) -> Case:
    return Case(*(When(Q(**{field: value}), then=place) for place, value in enumerate(values)))
