"""Tallies of events as trends, each on the control chart that suits it. Nothing here reads the database."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise
from statistics import median

from patterns.control import ChartKind, suitable_kind
from pse_reporting.days import day_label
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.control_limits import (
    FEWEST_POINTS,
    Charting,
    Point,
    Trend,
    trend_of_waits,
    trend_with_limits,
)

PER_BED_DAYS = 1_000
# A t chart has a point for the gap before each event but the first.
_FEWEST_EVENTS_ON_A_T_CHART = FEWEST_POINTS + 1
_MOST_EVENTS_ON_A_T_CHART = 300


def chart_counts(count_by_day: Counter[date], period: Period, charting: Charting, now: date) -> Trend:
    """Events a month or, where they are rare, the days between them."""
    count_by_month = by_month(count_by_day)
    points = []
    for month in period.months():
        count = count_by_month[month.month]
        points.append(_month_point(month, value=count, events=count, now=now))

    kind = _kind_for_counts(points, charting.kind)
    if kind == ChartKind.T:
        if _FEWEST_EVENTS_ON_A_T_CHART <= count_by_day.total() <= _MOST_EVENTS_ON_A_T_CHART:
            return _gap_trend(count_by_day, period, charting)
        kind = ChartKind.C

    trend = trend_with_limits("Events a month", points, kind, charting)
    if charting.kind == ChartKind.T:
        note = (
            f"A t chart takes {_FEWEST_EVENTS_ON_A_T_CHART} to {_MOST_EVENTS_ON_A_T_CHART} events, "
            "so this shows counts."
        )
        trend = replace(trend, notes=(note, *trend.notes))
    return _with_early_signal(trend)


def _kind_for_counts(points: list[Point], wanted: ChartKind | None) -> ChartKind:
    if wanted is not None and wanted != ChartKind.U:
        return wanted
    counts = [point.value for point in points if not point.unfinished]
    return suitable_kind(counts) if counts else ChartKind.C


def _gap_trend(count_by_day: Counter[date], period: Period, charting: Charting) -> Trend:
    points = [
        Point(
            day=day,
            label=day_label(day),
            value=(day - day_before).days,
            events=count_by_day[day],
            filter=Period(day, day).as_filter(),
        )
        for day_before, day in pairwise(sorted(count_by_day.elements()))
    ]
    trend = trend_with_limits("Days since the event before", points, ChartKind.T, charting)
    days_since_the_last = (period.until - points[-1].day).days
    days = "1 day" if days_since_the_last == 1 else f"{days_since_the_last} days"
    note = f"The last was {days} before {day_label(period.until)}."
    return replace(trend, notes=(note, *trend.notes))


def _with_early_signal(trend: Trend) -> Trend:
    """A count can only grow, so part of a month that is over the limit need not wait for the rest."""
    if trend.kind is None:
        return trend
    *earlier, last = trend.points
    limit = earlier[-1].upper
    if not last.unfinished or limit is None or last.value <= limit:
        return trend
    sentence = f"{last.label}: already above the upper limit, which chance alone would rarely do."
    points = [*earlier, replace(last, signal=True)]
    return replace(trend, points=points, signals=(sentence, *trend.signals), is_latest_signal_up=True)


def chart_rates(
    count_by_month: Counter[date],
    bed_days_by_month: Mapping[date, int],
    period: Period,
    charting: Charting,
    now: date,
) -> Trend:
    """Events per 1,000 bed-days, in the months that have any."""
    points = []
    for month in period.months():
        exposure = bed_days_in(month, bed_days_by_month) / PER_BED_DAYS
        if exposure:
            count = count_by_month[month.month]
            point = _month_point(month, value=count / exposure, events=count, now=now)
            points.append(replace(point, exposure=exposure))

    kind = _kind_for_rates(points, charting.kind)
    return trend_with_limits(f"Events per {PER_BED_DAYS:,} bed-days", points, kind, charting)


def bed_days_in(month: Period, bed_days_by_month: Mapping[date, int]) -> float:
    """Part of a month gets its share of them."""
    return bed_days_by_month.get(month.month, 0) * month.share_of_month


def _kind_for_rates(points: list[Point], wanted: ChartKind | None) -> ChartKind:
    if wanted is ChartKind.U or wanted is ChartKind.XMR:
        return wanted
    finished = [point for point in points if not point.unfinished]
    if not finished:
        return ChartKind.U
    counts = [point.events for point in finished]
    exposures = [point.exposure for point in finished]
    return suitable_kind(counts, exposures)


def chart_waits(
    measure: str, waits_by_month: Mapping[date, Sequence[int]], period: Period, charting: Charting, now: date
) -> Trend:
    """The median of the days waited, in each month in which a wait ended."""
    points = []
    if waits_by_month:
        # A wait may end after the period in which its event happened.
        last_day = max(period.until, *waits_by_month)
        for month in Period(min(waits_by_month), last_day).months():
            waits = waits_by_month.get(month.month)
            if waits:
                points.append(_month_point(month, value=median(waits), events=len(waits), now=now))
    return trend_of_waits(measure, points, charting)


def by_month(count_by_day: Counter[date]) -> Counter[date]:
    count_by_month = Counter[date]()
    for day, count in count_by_day.items():
        count_by_month[day.replace(day=1)] += count
    return count_by_month


def _month_point(month: Period, *, value: float, events: int, now: date) -> Point:
    return Point(
        day=month.month,
        label=f"{month.since:%b %Y}",
        value=value,
        events=events,
        filter=month.as_filter(),
        unfinished=not month.is_whole_month(now),
    )
