"""The figures that the Trends page and its call give for a filter."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from patterns.control import ChartKind
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import units_in_scope, visible_to
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.breakdowns import Breakdown, breakdown
from pse_reporting.insights.trends.control_limits import Charting, Trend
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
    period: Period
    rates: bool
    trend: Trend
    breakdown: Breakdown
    triage: Trend
    closing: Trend


def overview(
    user: User,
    events: QuerySet[Event],
    filter_values: Mapping[str, Any],
    charting: Charting,
    *,
    rates: bool,
    axis: Axis | None,
) -> Overview:
    """`filter_values` are those that chose the events. `axis` is the one to break them down by."""
    period = Period.of(visible_to(user), filter_values["since"], filter_values["until"])
    rates = rates or charting.kind == ChartKind.U
    if rates:
        units = units_in_scope(user)
        if filter_values["unit"]:
            units = units.filter(pk=filter_values["unit"].pk)
        trend = rate_trend(events, units, period, charting)
    else:
        trend = count_trend(events, period, charting)
    return Overview(
        period=period,
        rates=rates,
        trend=trend,
        breakdown=breakdown(period.within(events), axis, list(filter_values["terms"])),
        triage=wait_trend(events, WAIT_FOR_A_FIRST_LOOK, period, charting),
        closing=wait_trend(events, WAIT_FOR_CLOSING, period, charting),
    )
