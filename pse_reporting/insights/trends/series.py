"""Reading the counts, rates and waits of some events over time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import date

from django.db.models import Count, QuerySet, Sum

from pse_reporting.accounts.models import Unit, today
from pse_reporting.events.models import Event
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.insights.filters import WithBedDays
from pse_reporting.insights.models import BedDays
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.control_limits import Charting, Trend
from pse_reporting.insights.trends.tallies import by_month, chart_counts, chart_rates, chart_waits

_MOST_UNITS_NAMED = 6


@dataclass(frozen=True)
class Wait:
    """The time from filing an event to a step in its handling."""

    measure: str
    day_field: str  # This field of `Event` holds the day of the step.
    month_filter: str  # This filter of `SelectionFilter` lists the events that took the step in one month.


WAIT_FOR_A_FIRST_LOOK = Wait("Median days to a first look", "triaged_on", "triaged_in")
WAIT_FOR_CLOSING = Wait("Median days to closing", "closed_on", "closed_in")


def count_trend(events: QuerySet[Event], period: Period, charting: Charting = Charting()) -> Trend:
    """Events a month or, where they are rare, the days between them."""
    return chart_counts(_count_by_day(events, period), period, charting, today())


def rate_trend(
    events: QuerySet[Event],
    units: QuerySet[Unit],
    placed_by: PlacedBy,
    period: Period,
    charting: Charting = Charting(),
) -> Trend:
    """Events per 1,000 bed-days. An event counts only if it is on one of the units, in a month with bed-days.

    `units_covered` gives the units of a selection.
    """
    entries = BedDays.objects.filter(unit__in=units, month__range=(period.month, period.until)).order_by()
    bed_days_by_month = dict(entries.values_list("month").annotate(Sum("count")))
    counted = events.filter(WithBedDays.on(units, period.dated_by, placed_by).condition())
    count_by_month = by_month(_count_by_day(counted, period))

    trend = chart_rates(count_by_month, bed_days_by_month, period, charting, today())
    if not trend.points:
        note = "There is no rate, because no unit that these events belong to has bed-days in this period."
        return replace(trend, notes=(note,))

    points = [replace(point, filter={**point.filter, "with_bed_days": "true"}) for point in trend.points]
    all_events = period.within(events).count()
    notes = [
        *trend.notes,
        *_notes_on_units(entries, placed_by, months=len(points)),
        *_note_on_left_out("Months with no bed-days entered", kept=len(points), of=len(period.months())),
        *_note_on_left_out("Events outside those bed-days", count_by_month.total(), of=all_events),
    ]
    return replace(trend, points=points, notes=tuple(notes))


def _notes_on_units(entries: QuerySet[BedDays], placed_by: PlacedBy, months: int) -> list[str]:
    names = [unit.name for unit in Unit.objects.filter(pk__in=entries.values("unit"))]
    which = ", ".join(names) if len(names) <= _MOST_UNITS_NAMED else f"{len(names)} units"
    notes = [f"It counts the events and bed-days of {which}.", f"An event counts {placed_by.label.lower()}."]
    if entries.count() < len(names) * months:
        notes.append("Some months lack a unit's bed-days, and so leave out its events too.")
    return notes


def _note_on_left_out(what: str, kept: int, of: int) -> list[str]:
    return [f"{what} are left out: {of - kept:,} of {of:,}."] if kept < of else []


def wait_trend(events: QuerySet[Event], wait: Wait, period: Period, charting: Charting = Charting()) -> Trend:
    """The median days that the period's events waited, by the month in which the wait ended."""
    waits_by_month = _waits_by_month(period.within(events), wait)
    trend = chart_waits(wait.measure, waits_by_month, period, charting, today())
    points = [
        replace(point, filter={**period.as_filter(), wait.month_filter: str(point.day)})
        for point in trend.points
    ]
    return replace(trend, points=points)


def _waits_by_month(events: QuerySet[Event], wait: Wait) -> dict[date, list[int]]:
    ended = events.exclude(filed_on=None).filter(**{f"{wait.day_field}__isnull": False})
    waits_by_month = defaultdict(list)
    for filed_on, ended_on in ended.values_list("filed_on", wait.day_field):
        days = max((ended_on - filed_on).days, 0)
        waits_by_month[ended_on.replace(day=1)].append(days)
    return waits_by_month


def _count_by_day(events: QuerySet[Event], period: Period) -> Counter[date]:
    counts = period.within(events).order_by().values_list(period.dated_by.day).annotate(Count("pk"))
    return Counter(dict(counts))
