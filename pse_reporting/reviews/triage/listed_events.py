"""What a list says about each of its events, and the orders that it can put them in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, F, OuterRef, Q, QuerySet, Subquery, When, prefetch_related_objects

from pse_reporting.accounts.models import User
from pse_reporting.events.harm import at_least
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.models import Event, Harm, Kind, Status
from pse_reporting.reviews.corrective_actions.recurrences import (
    ids_seen_before,
    possible_recurrences,
    recurrences,
)
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.triage.alerts import awaits_acknowledgement

_SHOWN_WITH_EACH = ("reports", "annotations", "unit", "arose_on", "assignee")
_SHOWN_WHILE_OPEN = ("alert", "reading", "marked_term")


@dataclass(frozen=True)
class ListedEvent:
    """Only an open event is looked at for a recurrence or an alert."""

    event: Event
    is_recurrence: bool
    may_be_recurrence: bool
    alert_is_waiting: bool
    was_seen_before: bool
    has_a_lesson: bool
    next_deadline: Deadline | None


def as_listed(user: User, events: Sequence[Event]) -> list[ListedEvent]:
    """For events that the user may see. It fetches what they lack, in a fixed number of queries."""
    still_open = [event for event in events if event.is_open]
    prefetch_related_objects(events, *_SHOWN_WITH_EACH)
    prefetch_related_objects(still_open, *_SHOWN_WHILE_OPEN)
    recurs_despite = recurrences(user, still_open) if still_open else {}
    may_recur_despite = possible_recurrences(user, still_open) if still_open else {}
    seen_before = ids_seen_before(user, events)
    with_a_lesson = set(published_lessons().filter(events__in=events).values_list("events", flat=True))
    soonest_last = _owed().filter(event__in=events).select_related("rule").reverse()
    next_deadlines = {deadline.event_id: deadline for deadline in soonest_last}
    return [
        ListedEvent(
            event=event,
            is_recurrence=bool(recurs_despite.get(event.pk)),
            may_be_recurrence=bool(may_recur_despite.get(event.pk)),
            alert_is_waiting=event.is_open and awaits_acknowledgement(event),
            was_seen_before=event.pk in seen_before,
            has_a_lesson=event.pk in with_a_lesson,
            next_deadline=next_deadlines.get(event.pk),
        )
        for event in events
    ]


def sorted_by(events: QuerySet[Event], sort: str) -> QuerySet[Event]:
    """`sort` names a column, after a minus sign to turn it round. Anything else leaves the order as it is.

    Events with nothing in the column come last either way, and equals keep the order that they had.
    """
    keys = _sort_keys().get(sort.removeprefix("-"))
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
        "due": [Subquery(_owed().filter(event=OuterRef("pk")).values("due_on")[:1])],
    }


def _place_among(field: str, values: Sequence[str]) -> Case:
    return Case(*(When(Q(**{field: value}), then=place) for place, value in enumerate(values)))


def _owed() -> QuerySet[Deadline]:
    """The soonest first. An event that is not counted owes nothing."""
    deadlines = Deadline.objects.filter(done_on=None, event__duplicate_of=None, event__set_aside="")
    return deadlines.exclude(event__kind=Kind.GOOD_CARE)
