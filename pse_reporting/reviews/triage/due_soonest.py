"""What events owe, and what each owes soonest: a deadline, or a stage of candour."""

from collections.abc import Collection
from datetime import date

from django.db.models import OuterRef, Q, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce, Least, NullIf

from pse_reporting.events.models import Event, Kind
from pse_reporting.reviews.duties.owed import Duty
from pse_reporting.reviews.models import CandourStage, Deadline

# An event that is not counted owes nothing.
_IS_COUNTED = Q(event__duplicate_of=None, event__set_aside="") & ~Q(event__kind=Kind.GOOD_CARE)


def owed_by(events: Collection[Event]) -> list[Duty]:
    """The soonest first."""
    event_by_id = {event.pk: event for event in events}
    owed = [
        Duty(str(deadline.rule), deadline.due_on, event_by_id[deadline.event_id], deadline=deadline)
        for deadline in _owed_deadlines().filter(event__in=events).select_related("rule")
    ]
    owed += [
        Duty(str(stage), stage.due_on, event_by_id[stage.event_id], stage=stage)
        for stage in _owed_stages().filter(event__in=events)
    ]
    return sorted(owed, key=lambda duty: duty.due_on)


def due_soonest(events: Collection[Event]) -> dict[int, Duty]:
    """By the event's id, for those that owe anything."""
    soonest: dict[int, Duty] = {}
    for duty in owed_by(events):
        soonest.setdefault(duty.event.pk, duty)
    return soonest


def day_due_soonest() -> NullIf:
    """The same, as a column of a query of events."""
    # SQLite's least value is null if either is.
    never = Value(date.max)
    first_days = [
        Coalesce(Subquery(owed.filter(event=OuterRef("pk")).values("due_on")[:1]), never)
        for owed in (_owed_deadlines(), _owed_stages())
    ]
    return NullIf(Least(*first_days), never)


def _owed_deadlines() -> QuerySet[Deadline]:
    """A disclosure is shown as its stages of candour."""
    return Deadline.objects.filter(_IS_COUNTED, done_on=None, conversations=None).order_by("due_on", "pk")


def _owed_stages() -> QuerySet[CandourStage]:
    return CandourStage.objects.filter(_IS_COUNTED, outcome="").order_by("due_on", "pk")
