"""Counts, rates and waits over time, each as a trend on the control chart that suits it."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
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
    FEWEST_POINTS,
    Charting,
    Point,
    Trend,
    trend_with_limits,
)

_PER_BED_DAYS = 1_000
# A t chart has a point for the gap before each event but the first.
_FEWEST_EVENTS_ON_A_T_CHART = FEWEST_POINTS + 1
_MOST_EVENTS_ON_A_T_CHART = 300


@dataclass(frozen=True)
class Wait:
    """The time from filing an event to a step in its handling."""

    measure: str
    day_field: str  # This field of `Event` holds the day of the step.
    month_filter: str  # This filter of `MarkFilter` lists the events that took the step in one month.


WAIT_FOR_A_FIRST_LOOK = Wait("Median days to a first look", "triaged_on", "triaged_in")
WAIT_FOR_CLOSING = Wait("Median days to closing", "closed_on", "closed_in")


def count_trend(events: QuerySet[Event], period: Period, charting: Charting = Charting()) -> Trend:
    """Events a month or, where they are rare, the days between them."""
    count_by_day = _count_by_day(period.within(events))
    count_by_month = _count_by_month(count_by_day)
    now = today()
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
    note = f"The last was {days_since_the_last} days before {day_label(period.until)}."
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
    return replace(trend, points=[*earlier, replace(last, signal=True)], signals=(sentence, *trend.signals))


def rate_trend(
    events: QuerySet[Event], units: QuerySet[Unit], period: Period, charting: Charting = Charting()
) -> Trend:
    """Events per 1,000 bed-days. An event counts only if its unit has bed-days for its month."""
    entries = BedDays.objects.filter(unit__in=units).order_by()
    bed_days_by_month = dict(entries.values_list("month").annotate(Sum("count")))
    count_by_month = _count_by_month(_count_by_day(with_bed_days(period.within(events))))
    months = period.months()
    now = today()
    points = []
    for month in months:
        exposure = bed_days_by_month.get(month.month, 0) * month.share_of_month / _PER_BED_DAYS
        if exposure:
            count = count_by_month[month.month]
            point = _month_point(month, value=count / exposure, events=count, now=now)
            points.append(replace(point, exposure=exposure, filter={**point.filter, "with_bed_days": "true"}))

    kind = _kind_for_rates(points, charting.kind)
    trend = trend_with_limits(f"Events per {_PER_BED_DAYS:,} bed-days", points, kind, charting)
    notes = [*trend.notes, "It counts only units with bed-days."]
    months_left_out = len(months) - len(points)
    if months_left_out:
        notes.append(f"Months with no bed-days entered are left out: {months_left_out} of {len(months)}.")
    return replace(trend, notes=tuple(notes))


def _kind_for_rates(points: list[Point], wanted: ChartKind | None) -> ChartKind:
    if wanted is ChartKind.U or wanted is ChartKind.XMR:
        return wanted
    finished = [point for point in points if not point.unfinished]
    if not finished:
        return ChartKind.U
    counts = [point.events for point in finished]
    exposures = [point.exposure for point in finished]
    return suitable_kind(counts, exposures)


def wait_trend(events: QuerySet[Event], wait: Wait, period: Period, charting: Charting = Charting()) -> Trend:
    """The median days that the period's events waited, by the month in which the wait ended."""
    waits_by_month = _waits_by_month(period.within(events), wait)
    now = today()
    points = []
    if waits_by_month:
        # A wait may end after the period in which its event happened.
        last_day = max(period.until, *waits_by_month)
        for month in Period(min(waits_by_month), last_day).months():
            waits = waits_by_month.get(month.month)
            if waits:
                point = _month_point(month, value=median(waits), events=len(waits), now=now)
                its_filter = {**period.as_filter(), wait.month_filter: str(month.month)}
                points.append(replace(point, filter=its_filter))
    return trend_with_limits(wait.measure, points, ChartKind.XMR, charting)


def _waits_by_month(events: QuerySet[Event], wait: Wait) -> dict[date, list[int]]:
    ended = events.exclude(filed_on=None).filter(**{f"{wait.day_field}__isnull": False})
    waits_by_month = defaultdict(list)
    for filed_on, ended_on in ended.values_list("filed_on", wait.day_field):
        days = max((ended_on - filed_on).days, 0)
        waits_by_month[ended_on.replace(day=1)].append(days)
    return waits_by_month


def day_label(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def _count_by_day(events: QuerySet[Event]) -> Counter[date]:
    counts = events.order_by().values_list("day").annotate(Count("pk"))
    return Counter(dict(counts))


def _count_by_month(count_by_day: Counter[date]) -> Counter[date]:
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
