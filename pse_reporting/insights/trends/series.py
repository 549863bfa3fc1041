"""Reading the counts, rates and waits of some events over time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter

import numpy as np
from django.db.models import QuerySet

from pse_reporting.accounts.models import Unit, today
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.insights.columns import months_of
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.bed_day_table import BedDayTable
from pse_reporting.insights.trends.control_limits import Charting, Trend
from pse_reporting.insights.trends.event_table import EventTable
from pse_reporting.insights.trends.tallies import chart_counts, chart_rates, chart_waits
from similarity.space import Integers

_MOST_UNITS_NAMED = 6


@dataclass(frozen=True)
class Wait:
    """The time from filing an event to a step in its handling."""

    measure: str
    ended_on: Callable[[EventTable], Integers]  # This gives each event's day of the step.
    month_filter: str  # This filter of `SelectionFilter` lists the events that took the step in one month.


WAIT_FOR_A_FIRST_LOOK = Wait("Median days to a first look", attrgetter("triaged_on"), "triaged_in")
WAIT_FOR_CLOSING = Wait("Median days to closing", attrgetter("closed_on"), "closed_in")


def count_trend(events: EventTable, period: Period, charting: Charting = Charting()) -> Trend:
    """Events a month or, where they are rare, the days between them."""
    return chart_counts(events.count_by_day(), period, charting, today())


def rate_trend(
    events: EventTable,
    units: QuerySet[Unit],
    placed_by: PlacedBy,
    period: Period,
    charting: Charting = Charting(),
) -> Trend:
    """Events per 1,000 bed-days. An event counts only if it is on one of the units, in a month with bed-days.

    `units_covered` gives the units of a selection.
    """
    bed_days = BedDayTable.of(units, period)
    count_by_month = bed_days.count_by_month(events)
    trend = chart_rates(count_by_month, bed_days.sum_by_month(), period, charting, today())
    if not trend.points:
        note = "There is no rate, because no unit that these events belong to has bed-days in this period."
        return replace(trend, notes=(note,))

    points = [replace(point, filter={**point.filter, "with_bed_days": "true"}) for point in trend.points]
    notes = [
        *trend.notes,
        *_notes_on_units(bed_days, placed_by, months=len(points)),
        *_note_on_left_out("Months with no bed-days entered", kept=len(points), of=len(period.months())),
        *_note_on_left_out("Events outside those bed-days", count_by_month.total(), of=len(events.ids)),
    ]
    return replace(trend, points=points, notes=tuple(notes))


def _notes_on_units(bed_days: BedDayTable, placed_by: PlacedBy, months: int) -> list[str]:
    names = [unit.name for unit in Unit.objects.filter(pk__in=bed_days.distinct_unit_ids)]
    which = ", ".join(names) if len(names) <= _MOST_UNITS_NAMED else f"{len(names)} units"
    notes = [f"It counts the events and bed-days of {which}.", f"An event counts {placed_by.label.lower()}."]
    if len(bed_days.counts) < len(names) * months:
        notes.append("Some months lack a unit's bed-days, and so leave out its events too.")
    return notes


def _note_on_left_out(what: str, kept: int, of: int) -> list[str]:
    return [f"{what} are left out: {of - kept:,} of {of:,}."] if kept < of else []


def wait_trend(events: EventTable, wait: Wait, period: Period, charting: Charting = Charting()) -> Trend:
    """The median days that the period's events waited, by the month in which the wait ended."""
    waits_by_month = _waits_by_month(events, wait)
    trend = chart_waits(wait.measure, waits_by_month, period, charting, today())
    points = [
        replace(point, filter={**period.as_filter(), wait.month_filter: str(point.day)})
        for point in trend.points
    ]
    return replace(trend, points=points)


def _waits_by_month(events: EventTable, wait: Wait) -> dict[date, list[int]]:
    ended_on = wait.ended_on(events)
    has_ended = (events.filed_on > 0) & (ended_on > 0)
    days = (ended_on - events.filed_on)[has_ended].clip(0)
    months = months_of(ended_on[has_ended])
    return {date.fromordinal(month): days[months == month].tolist() for month in np.unique(months).tolist()}
