"""How often each kind of control chart signals on steady simulated data, and whether it finds a doubling."""

import sys
from collections import Counter
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.random import Generator

from benchmarks.harness.figures import Figures, rounded
from patterns.control import ChartKind, control_chart
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.control_limits import Charting, Trend
from pse_reporting.insights.trends.tallies import chart_counts, chart_rates, chart_waits

CHARTS_OF_EACH = 400
NORMAL_CHARTS = 5_000
EVENTS_A_MONTH = (0.05, 0.2, 0.5, 1, 1.8, 4, 10, 40, 200)

PERIOD = Period(date(2024, 1, 1), date(2025, 12, 31))
NOW = PERIOD.until + timedelta(days=1)
MONTHS = [month.month for month in PERIOD.months()]
DAYS = [PERIOD.since + timedelta(days=number) for number in range((NOW - PERIOD.since).days)]

USUAL_BED_DAYS = 800
BED_DAYS_VARY_BY = 240
MEAN_WAIT_IN_DAYS = 5

EVENTS_BEFORE_DOUBLING = 10
MONTHS_TO_FIND_IT = 6

# This draws two years of data at so many events a month, and charts them.
Simulation = Callable[[Generator, float], Trend]


def run(data: Path) -> Figures:
    random = np.random.default_rng(0)
    normal = fmean(_normal_data_signal(random) for _ in range(NORMAL_CHARTS))
    worst_by_chart = {name: _worst_share(random, name, simulate) for name, simulate in _simulations().items()}
    worst = max(worst_by_chart.values())
    figures = {
        "worst_over_normal": worst / normal,
        "doubling_found": _share_with_a_rise_found(random, ratio=2),
        "rise_found_when_steady": _share_with_a_rise_found(random, ratio=1),
        "normal": normal,
        "worst": worst,
    }
    for name, share in worst_by_chart.items():
        figures[f"worst_{name}"] = share
    return rounded(figures, 3)


def _simulations() -> dict[str, Simulation]:
    return {
        "counts": partial(_steady_counts, kind=None),
        "c": partial(_steady_counts, kind=ChartKind.C),
        "t": partial(_steady_counts, kind=ChartKind.T),
        "xmr_of_counts": partial(_steady_counts, kind=ChartKind.XMR),
        "rates": partial(_steady_rates, kind=None),
        "u": partial(_steady_rates, kind=ChartKind.U),
        "xmr_of_rates": partial(_steady_rates, kind=ChartKind.XMR),
        "xmr_of_waits": _steady_waits,
    }


def _normal_data_signal(random: Generator) -> bool:
    values = random.normal(loc=100, scale=10, size=len(MONTHS))
    return bool(control_chart(ChartKind.XMR, values.tolist()).signals)


def _worst_share(random: Generator, name: str, simulate: Simulation) -> float:
    """The largest share of charts with any signal, at any of the rates. Each share is printed."""
    share_by_rate = {}
    for rate in EVENTS_A_MONTH:
        share_by_rate[rate] = fmean(bool(simulate(random, rate).signals) for _ in range(CHARTS_OF_EACH))
    print(name, rounded({str(rate): share for rate, share in share_by_rate.items()}, 2), file=sys.stderr)
    return max(share_by_rate.values())


def _steady_counts(random: Generator, events_a_month: float, kind: ChartKind | None) -> Trend:
    """Every day is as likely as any other, so a long month has a few more events."""
    counts = random.poisson(events_a_month * len(MONTHS) / len(DAYS), len(DAYS)).tolist()
    count_by_day = Counter({day: count for day, count in zip(DAYS, counts, strict=True) if count})
    return chart_counts(count_by_day, PERIOD, Charting(kind), NOW)


def _steady_rates(random: Generator, events_a_month: float, kind: ChartKind | None) -> Trend:
    bed_days = USUAL_BED_DAYS + random.integers(-BED_DAYS_VARY_BY, BED_DAYS_VARY_BY + 1, len(MONTHS))
    counts = random.poisson(events_a_month * bed_days / USUAL_BED_DAYS)
    return chart_rates(Counter(_by_month(counts)), _by_month(bed_days), PERIOD, Charting(kind), NOW)


def _steady_waits(random: Generator, events_a_month: float) -> Trend:
    waits_by_month = {}
    for month, count in _by_month(random.poisson(events_a_month, len(MONTHS))).items():
        if count:
            waits = random.exponential(MEAN_WAIT_IN_DAYS, count)
            waits_by_month[month] = waits.round().astype(int).tolist()
    return chart_waits("Days", waits_by_month, PERIOD, Charting(), NOW)


def _share_with_a_rise_found(random: Generator, ratio: float) -> float:
    return fmean(_rise_is_found(random, ratio) for _ in range(CHARTS_OF_EACH))


def _rise_is_found(random: Generator, ratio: float) -> bool:
    """Someone looks at the last two years after each month, and a month since the change signals as high."""
    means = np.repeat(
        [EVENTS_BEFORE_DOUBLING, EVENTS_BEFORE_DOUBLING * ratio], [len(MONTHS), MONTHS_TO_FIND_IT]
    )
    counts = random.poisson(means)
    for months_since in range(1, MONTHS_TO_FIND_IT + 1):
        last_two_years = counts[months_since : months_since + len(MONTHS)]
        trend = chart_counts(Counter(_by_month(last_two_years)), PERIOD, Charting(), NOW)
        if any(point.signal and point.value > (trend.centre or 0) for point in trend.points[-months_since:]):
            return True
    return False


def _by_month(counts: np.ndarray) -> dict[date, int]:
    return dict(zip(MONTHS, counts.tolist(), strict=True))
