"""Counts, rates and waits by month, on control charts, with their signals in words."""

from collections import Counter, defaultdict
from dataclasses import replace
from datetime import date
from itertools import pairwise
from statistics import median

from django.db.models import Count, QuerySet, Sum

from patterns.control import ChartKind, suitable_kind
from pse_reporting.accounts.models import Unit, today
from pse_reporting.events.models import Event
from pse_reporting.insights.filters import with_bed_days
from pse_reporting.insights.models import BedDays
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.control_limits import (
    _FEWEST_POINTS,
    Charting,
    Point,
    Trend,
    _judged,
)

PER_BED_DAYS = 1_000
_MOST_GAPS = 300


def count_trend(events: QuerySet[Event], period: Period, how: Charting = Charting()) -> Trend:
    by_day = _by_day(period.within(events))
    by_month, now = _by_month(by_day), today()
    points = [_point(month, by_month[month.month], by_month[month.month], now) for month in period.months()]
    whole = [point.value for point in points if not point.unfinished]
    kind = (
        how.kind if how.kind not in (None, ChartKind.U) else (suitable_kind(whole) if whole else ChartKind.C)
    )
    if kind == ChartKind.T and _FEWEST_POINTS < by_day.total() <= _MOST_GAPS:
        gaps = [
            Point(day, _date(day), (day - before).days, by_day[day], Period(day, day).as_filter())
            for before, day in pairwise(sorted(by_day.elements()))
        ]
        trend = _judged("Days since the event before", gaps, kind, how)
        since = f"The last was {(period.until - gaps[-1].day).days} days before {_date(period.until)}."
        return replace(trend, notes=(since, *trend.notes))
    trend = _judged("Events a month", points, ChartKind.XMR if kind == ChartKind.XMR else ChartKind.C, how)
    if how.kind == ChartKind.T:
        note = f"A t chart takes {_FEWEST_POINTS + 1} to {_MOST_GAPS} events, so this shows counts."
        trend = replace(trend, notes=(note, *trend.notes))
    return _with_early_signal(trend)


def _with_early_signal(trend: Trend) -> Trend:
    """A count can only grow, so part of a month that is over the limit need not wait for the rest."""
    if not trend.kind:
        return trend
    *earlier, last = trend.points
    if not last.unfinished or earlier[-1].upper is None or last.value <= earlier[-1].upper:
        return trend
    sentence = f"{last.label}: already above the upper limit, which chance alone would rarely do."
    return replace(trend, points=[*earlier, replace(last, signal=True)], signals=(sentence, *trend.signals))


def rate_trend(
    events: QuerySet[Event], units: QuerySet[Unit], period: Period, how: Charting = Charting()
) -> Trend:
    """Events count only on units that have bed-days for that month."""
    entered = BedDays.objects.filter(unit__in=units).order_by().values_list("month")
    bed_days = dict(entered.annotate(Sum("count")))
    by_month, points = _by_month(_by_day(with_bed_days(period.within(events)))), []
    months, now = period.months(), today()
    for month in months:
        if exposure := bed_days.get(month.month, 0) * month.share_of_month / PER_BED_DAYS:
            point = _point(month, by_month[month.month] / exposure, by_month[month.month], now)
            points.append(replace(point, exposure=exposure, filter=point.filter | {"with_bed_days": "true"}))
    whole = [point for point in points if not point.unfinished]
    kind: ChartKind | None = how.kind if how.kind in (ChartKind.U, ChartKind.XMR) else None
    if whole and not kind:
        kind = suitable_kind([point.events for point in whole], [point.exposure for point in whole])
    trend = _judged(f"Events per {PER_BED_DAYS:,} bed-days", points, kind or ChartKind.U, how)
    missing = len(months) - len(points)
    note = f"Months with no bed-days entered are left out: {missing} of {len(months)}."
    return replace(
        trend, notes=(*trend.notes, "It counts only units with bed-days.", *([note] if missing else []))
    )


def wait_trend(events: QuerySet[Event], step: str, period: Period, how: Charting = Charting()) -> Trend:
    """The median days from filing to being "triaged" or "closed", by the month in which that was done."""
    waits, now = defaultdict(list), today()
    done = period.within(events).filter(filed_on__isnull=False, **{f"{step}_on__isnull": False})
    for filed, day in done.values_list("filed_on", f"{step}_on"):
        waits[day.replace(day=1)].append(max((day - filed).days, 0))
    months = Period(min(waits), max(period.until, *waits)).months() if waits else []
    points = [
        replace(
            _point(month, median(own), len(own), now),
            filter={**period.as_filter(), f"{step}_in": str(month.month)},
        )
        for month in months
        if (own := waits.get(month.month))
    ]
    measure = f"Median days to {'a first look' if step == 'triaged' else 'closing'}"
    return _judged(measure, points, ChartKind.XMR, how)


def _by_day(events: QuerySet[Event]) -> Counter[date]:
    return Counter(dict(events.order_by().values_list("day").annotate(Count("pk"))))


def _by_month(by_day: Counter[date]) -> Counter[date]:
    return Counter(day.replace(day=1) for day in by_day.elements())


def _point(month: Period, value: float, events: int, now: date) -> Point:
    return Point(
        month.month, f"{month.since:%b %Y}", value, events, month.as_filter(), not month.is_whole_month(now)
    )


def _date(day: date) -> str:
    return f"{day.day} {day:%b %Y}"
