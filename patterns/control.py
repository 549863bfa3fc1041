"""Control charts, with the signals of NHS England's Making Data Count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

import numpy as np
import scipy

from similarity.space import Floats, Mask

ENOUGH_POINTS = 13
USUAL_RUN = 7

# With fewer events a period, most counts are 0 or 1, and the days between events say more.
_RARE_EVENTS_A_PERIOD = 2
# The days between events are nearly normal once this root is taken.
_T_CHART_ROOT = 3.6
_SIGMAS_TO_A_LIMIT = 3
_SHARE_OF_THE_WAY_THAT_IS_NEAR = 2 / 3

# These are the constants of an individuals chart, each a multiple of the mean moving range.
_MOVING_RANGES_TO_A_LIMIT = 2.66
_LIMIT_OF_A_MOVING_RANGE = 3.267
_MOVING_RANGE_OF_ONE_SIGMA = 1.128

# Moving ranges overlap, so each is worth less than one degree of freedom.
_FREEDOM_OF_A_MOVING_RANGE = 0.6
_SIGNIFICANCE_OF_EXTRA_SCATTER = 0.01

# Rounding error must not put a point on one side of a line.
_DECIMALS = 12
_ROUNDING_ERROR = 1e-12
_TINY = 1e-9


class ChartKind(StrEnum):
    """XmR is for any values, c for counts, u for rates, and t for the days between rare events."""

    XMR = "xmr"
    C = "c"
    U = "u"
    T = "t"


class Rule(StrEnum):
    """What makes a signal.

    It is a point outside the limits, a run on one side of the centre (a shift), a run in one direction
    (a drift), or two of three points near a limit.
    """

    OUTSIDE = "outside"
    SHIFT = "shift"
    DRIFT = "drift"
    NEAR_LIMIT = "near_limit"


@dataclass(frozen=True)
class Signal:
    """Points that chance alone would rarely give.

    Attributes:
        rule: The rule that they break.
        points: Their positions in the chart's values, in order.
        is_up: Whether they are above the centre or, for a drift, rising.
    """

    rule: Rule
    points: list[int]
    is_up: bool


@dataclass(frozen=True)
class Chart:
    """A control chart.

    Attributes:
        kind: The kind of chart.
        values: What is drawn for each point, which is its rate if it has an exposure.
        centre: The centre line.
        lower: The lower limit at each point, never below 0.
        upper: The upper limit at each point.
        signals: Every signal, in the order of `Rule`.
    """

    kind: ChartKind
    values: Floats
    centre: float
    lower: Floats
    upper: Floats
    signals: list[Signal]


def control_chart(
    kind: ChartKind,
    values: Sequence[float],
    exposure: Sequence[float] | None = None,
    *,
    baseline: int | None = None,
    run: int = USUAL_RUN,
) -> Chart:
    """Set the limits of some values, and find their signals.

    Args:
        kind: The kind of chart.
        values: One or more, in order of time. A t chart takes the days between events.
        exposure: What to divide each value by, to chart it as a rate.
        baseline: How many of the first points set the limits, by default all. They are never set again.
        run: How many points in a row make a shift or a drift.

    Returns:
        The chart.
    """
    sizes = _sizes(len(values), exposure)
    drawn = np.asarray(values, float) / sizes
    root = _T_CHART_ROOT if kind == ChartKind.T else 1
    judged = drawn ** (1 / root)
    if kind in (ChartKind.C, ChartKind.U):
        centre = float(np.average(judged[:baseline], weights=sizes[:baseline]))
        reach = _SIGMAS_TO_A_LIMIT * np.sqrt(centre / sizes)
    else:
        centre = float(judged[:baseline].mean())
        reach = np.full(len(judged), _MOVING_RANGES_TO_A_LIMIT * _mean_moving_range(judged[:baseline]))
    return Chart(
        kind=kind,
        values=drawn,
        centre=centre**root,
        lower=np.maximum(centre - reach, 0) ** root,
        upper=(centre + reach) ** root,
        signals=_signals(judged - centre, reach, run),
    )


def suitable_kind(counts: Sequence[float], exposure: Sequence[float] | None = None) -> ChartKind:
    """Choose the kind of chart for some counts.

    Args:
        counts: The events in each of one or more periods, in order of time.
        exposure: What each count is to be divided by, if they are to be charted as rates.

    Returns:
        t for counts of rare events, and XmR where the scatter is more than Poisson counts allow. Otherwise
        c for counts, and u for rates.
    """
    if exposure is None and np.mean(counts) < _RARE_EVENTS_A_PERIOD:
        return ChartKind.T
    if _scatters_beyond_poisson(counts, _sizes(len(counts), exposure)):
        return ChartKind.XMR
    return ChartKind.C if exposure is None else ChartKind.U


def _sizes(how_many: int, exposure: Sequence[float] | None) -> Floats:
    return np.ones(how_many) if exposure is None else np.asarray(exposure, float)


def _scatters_beyond_poisson(counts: Sequence[float], sizes: Floats) -> bool:
    expected = sizes * np.sum(counts) / sizes.sum()
    residuals = (np.asarray(counts) - expected) / np.sqrt(np.maximum(expected, _TINY))
    # The variance comes from neighbouring points, so that a real shift or spike is not taken for scatter.
    variance = (_mean_moving_range(residuals) / _MOVING_RANGE_OF_ONE_SIGMA) ** 2
    freedom = max(_FREEDOM_OF_A_MOVING_RANGE * (len(counts) - 1), 1)
    return bool(scipy.stats.chi2.sf(variance * freedom, freedom) < _SIGNIFICANCE_OF_EXTRA_SCATTER)


def _mean_moving_range(values: Floats) -> float:
    """Ranges beyond their own limit are left out, unless that would leave nothing but zeros."""
    ranges = np.abs(np.diff(values))
    if not ranges.any():
        return 0.0
    usual_ranges = ranges[ranges < _LIMIT_OF_A_MOVING_RANGE * ranges.mean()]
    return float(usual_ranges.mean() or ranges.mean())


def _signals(offsets: Floats, reach: Floats, run: int) -> list[Signal]:
    """`offsets` are the points' distances above the centre, and `reach` is the distance to each limit."""
    offsets = offsets.round(_DECIMALS)
    sides = np.sign(offsets)
    is_outside = np.abs(offsets) > reach + _ROUNDING_ERROR
    is_near_limit = (np.abs(offsets) > _SHARE_OF_THE_WAY_THAT_IS_NEAR * reach) & ~is_outside
    return [
        *_outside_signals(sides, is_outside),
        *_shift_signals(sides, run),
        *_drift_signals(offsets, run),
        *_near_limit_signals(sides, is_near_limit),
    ]


def _outside_signals(sides: Floats, is_outside: Mask) -> Iterator[Signal]:
    for is_up, points in _stretches(sides * is_outside):
        yield Signal(Rule.OUTSIDE, points, is_up)


def _shift_signals(sides: Floats, run: int) -> Iterator[Signal]:
    for is_up, points in _stretches(sides):
        if len(points) >= run:
            yield Signal(Rule.SHIFT, points, is_up)


def _drift_signals(offsets: Floats, run: int) -> Iterator[Signal]:
    for is_up, steps in _stretches(np.sign(np.diff(offsets))):
        # A step has the position of the point from which it starts.
        points = [*steps, steps[-1] + 1]
        if len(points) >= run:
            yield Signal(Rule.DRIFT, points, is_up)


def _near_limit_signals(sides: Floats, is_near_limit: Mask) -> Iterator[Signal]:
    """Two of any three points in a row on one side are near the limit."""
    for is_up, points in _stretches(sides):
        signalled: set[int] = set()
        for three in zip(points, points[1:], points[2:], strict=False):
            near = [point for point in three if is_near_limit[point]]
            if len(near) >= 2:
                signalled.update(near)
        if signalled:
            yield Signal(Rule.NEAR_LIMIT, sorted(signalled), is_up)


def _stretches(signs: Floats) -> Iterator[tuple[bool, list[int]]]:
    """Each unbroken stretch of 1 or of -1, as whether it is of 1, and its positions."""
    for sign, positions in groupby(range(len(signs)), key=lambda position: float(signs[position])):
        if sign != 0:
            yield sign > 0, list(positions)
