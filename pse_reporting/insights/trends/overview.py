"""The figures that the Trends page and its call give for a filter."""

from dataclasses import dataclass

from patterns.control import ChartKind
from pse_reporting.accounts.models import User
from pse_reporting.events.selection import Selection
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.breakdowns import Breakdown, breakdown
from pse_reporting.insights.trends.control_limits import Charting, Trend
from pse_reporting.insights.trends.event_table import EventTable
from pse_reporting.insights.trends.rate_units import units_covered
from pse_reporting.insights.trends.series import (
    WAIT_FOR_A_FIRST_LOOK,
    WAIT_FOR_CLOSING,
    count_trend,
    rate_trend,
    wait_trend,
)
from pse_reporting.taxonomy.models import Axis


@dataclass(frozen=True)
class Overview:
    selection: Selection  # It has the period's days.
    period: Period
    rates: bool
    trend: Trend
    breakdown: Breakdown
    triage: Trend
    closing: Trend


def overview(
    user: User, selection: Selection, charting: Charting, *, rates: bool, axis: Axis | None
) -> Overview:
    """`axis` is the one to break the events down by."""
    events = selection.events_for(user)
    archive = selection.archive_for(user)
    period = Period.of(archive, selection.since, selection.until, selection.dated_by)
    rates = rates or charting.kind == ChartKind.U
    table = EventTable.of(period.within(events), selection.dated_by, selection.placed_by)
    if rates:
        trend = rate_trend(table, units_covered(selection, user), selection.placed_by, period, charting)
    else:
        trend = count_trend(table, period, charting)
    return Overview(
        selection=selection.between(period.since, period.until),
        period=period,
        rates=rates,
        trend=trend,
        breakdown=breakdown(table, axis, selection.terms or selection.any_terms),
        triage=wait_trend(table, WAIT_FOR_A_FIRST_LOOK, period, charting),
        closing=wait_trend(table, WAIT_FOR_CLOSING, period, charting),
    )
