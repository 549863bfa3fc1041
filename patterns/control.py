"""Control charts, with the signals of NHS England's Making Data Count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

import numpy as np
import scipy

from patterns.chart_limits import (
    Limits,
    count_limits,
    gap_limits,
    individual_count_limits,
    individual_limits,
    mean_moving_range,
    wait_limits,
)
from similarity.space import Floats, Mask

ENOUGH_POINTS = 13
USUAL_RUN = 7

# With fewer events a period, most counts are 0 or 1, and the days between events say more.
_RARE_EVENTS_A_PERIOD = 2
# The rules are meant for a chart of about so many points. A t chart can have many more in the same time.
_USUAL_POINTS = 24
# Where chance puts more than this share of points on one side, a run there must be longer to be a shift.
_MOST_CHANCE_OF_A_SIDE = 0.6

_MOVING_RANGE_OF_ONE_SIGMA = 1.128

# Moving ranges overlap, so each is worth less than one degree of freedom.
_FREEDOM_OF_A_MOVING_RANGE = 0.6
_SIGNIFICANCE_OF_EXTRA_SCATTER = 0.01

# Rounding error must not put a point on one side of a line.
_ROUNDING_ERROR = 1e-10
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
        points: Their positions in the chart's values, in order. A run passes over ties, which neither add
            to it nor end it: a point on the centre line in a shift, and a repeated value in a drift.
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
        values: One or more, none negative, in order of time. A t chart takes the days between events.
            An XmR chart takes whole numbers to be counts.
        exposure: What to divide each value by, to chart it as a rate.
        baseline: How many of the first points set the limits, by default all. They are never set again.
        run: How many points in a row make a shift or a drift.

    Returns:
        The chart.
    """
    amounts = np.asarray(values, float)
    sizes = _sizes(len(values), exposure)
    drawn = amounts / sizes
    if kind == ChartKind.T:
        # More points give chance more tries, so each try must be that much less likely to signal.
        crowding = max(len(values) / _USUAL_POINTS, 1)
        return _chart(kind, drawn, gap_limits(drawn, baseline, crowding), run, crowding)
    if kind != ChartKind.XMR:
        return _chart(kind, drawn, count_limits(amounts, sizes, baseline), run)
    if _are_counts(amounts):
        return _chart(kind, drawn, individual_count_limits(amounts, sizes, baseline), run)
    return _chart(kind, drawn, individual_limits(drawn, baseline), run)


def wait_chart(days: Sequence[float], *, baseline: int | None = None, run: int = USUAL_RUN) -> Chart:
    """Make an XmR chart of waits, such as each month's median days to closing.

    Args:
        days: One or more waits, in order of time, worked out from whole days.
        baseline: How many of the first points set the limits, by default all.
        run: How many points in a row make a shift or a drift.

    Returns:
        The chart.
    """
    drawn = np.asarray(days, float)
    return _chart(ChartKind.XMR, drawn, wait_limits(drawn, baseline), run)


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


def _are_counts(values: Floats) -> bool:
    return bool(np.allclose(values, values.round(), rtol=0, atol=_TINY))


def _scatters_beyond_poisson(counts: Sequence[float], sizes: Floats) -> bool:
    expected = sizes * np.sum(counts) / sizes.sum()
    residuals = (np.asarray(counts) - expected) / np.sqrt(np.maximum(expected, _TINY))
    # The variance comes from neighbouring points, so that a real shift or spike is not taken for scatter.
    variance = (mean_moving_range(residuals) / _MOVING_RANGE_OF_ONE_SIGMA) ** 2
    freedom = max(_FREEDOM_OF_A_MOVING_RANGE * (len(counts) - 1), 1)
    return bool(scipy.stats.chi2.sf(variance * freedom, freedom) < _SIGNIFICANCE_OF_EXTRA_SCATTER)


def _chart(kind: ChartKind, values: Floats, limits: Limits, run: int, crowding: float = 1) -> Chart:
    # Dividing once by the crowding allows for the extra tries. The second time is needed because a long
    # series, unlike a short one, does not pull its own centre towards each chance run.
    most_chance_of_a_shift = _MOST_CHANCE_OF_A_SIDE**run / crowding**2
    sides = _signs(values - limits.centre)
    is_outside = _is_beyond(values, limits.lower, limits.upper)
    is_near_limit = _is_beyond(values, limits.near_lower, limits.near_upper) & ~is_outside
    signals = [
        *_outside_signals(sides, is_outside),
        *_shift_signals(sides, limits.chance_below, run, most_chance_of_a_shift),
        *_drift_signals(values, run),
        *_near_limit_signals(sides, is_near_limit),
    ]
    return Chart(kind, values, limits.centre, limits.lower, limits.upper, signals)


def _signs(differences: Floats) -> Floats:
    return np.where(np.abs(differences) > _ROUNDING_ERROR, np.sign(differences), 0)


def _is_beyond(values: Floats, lower: Floats, upper: Floats) -> Mask:
    return (values < lower - _ROUNDING_ERROR) | (values > upper + _ROUNDING_ERROR)


def _outside_signals(sides: Floats, is_outside: Mask) -> Iterator[Signal]:
    for is_up, points in _stretches(sides * is_outside):
        yield Signal(Rule.OUTSIDE, points, is_up)


def _shift_signals(sides: Floats, chance_below: Floats, run: int, most_chance: float) -> Iterator[Signal]:
    """Most months of a rare event are below its average, so a run must be unlikely as well as long."""
    for is_up, points in _runs(sides):
        if len(points) >= run:
            chances = 1 - chance_below[points] if is_up else chance_below[points]
            if chances.prod() <= most_chance:
                yield Signal(Rule.SHIFT, points, is_up)


def _drift_signals(values: Floats, run: int) -> Iterator[Signal]:
    for is_up, steps in _runs(_signs(np.diff(values))):
        # A step has the position of the point from which it starts.
        points = [steps[0], *(step + 1 for step in steps)]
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


def _runs(signs: Floats) -> Iterator[tuple[bool, list[int]]]:
    """As `_stretches`, but a 0 is passed over and breaks nothing."""
    untied: list[int] = np.flatnonzero(signs).tolist()
    for sign, positions in groupby(untied, key=lambda position: float(signs[position])):
        yield sign > 0, list(positions)
