"""Everything that the trends page shows for a filter."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from ontology import AxisKind
from patterns.control import ChartKind
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import units_in_scope, visible_to
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.breakdowns import Breakdown, breakdown
from pse_reporting.insights.trends.comparing import GroupExplanation, explain_group
from pse_reporting.insights.trends.control_limits import Charting, Trend
from pse_reporting.insights.trends.series import count_trend, rate_trend, wait_trend
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Axis

Chosen = Mapping[str, Any]  # an event filter's values


@dataclass(frozen=True)
class Overview:
    period: Period
    rates: bool
    trend: Trend
    breakdown: Breakdown
    triage: Trend
    closing: Trend


def overview(
    user: User, events: QuerySet[Event], chosen: Chosen, how: Charting, *, rates: bool, axis: Axis | None
) -> Overview:
    period, units = Period.of(visible_to(user), chosen["since"], chosen["until"]), units_in_scope(user)
    units = units.filter(pk=chosen["unit"].pk) if chosen["unit"] else units
    rates = rates or how.kind == ChartKind.U
    return Overview(
        period,
        rates,
        rate_trend(events, units, period, how) if rates else count_trend(events, period, how),
        breakdown(period.within(events), axis, list(chosen["terms"])),
        wait_trend(events, "triaged", period, how),
        wait_trend(events, "closed", period, how),
    )


def comparison(group: QuerySet[Event], others: QuerySet[Event], *filters: Chosen) -> GroupExplanation:
    """The filters' own terms, and a chosen unit's, are no explanation."""
    by_unit = any(chosen["unit"] for chosen in filters)
    given = [term for chosen in filters for term in chosen["terms"]]
    return explain_group(group, others, given, catalogue().axes_of_kind(AxisKind.UNIT) if by_unit else ())
