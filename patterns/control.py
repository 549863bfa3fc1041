"""Control charts, with the signals of NHS England's Making Data Count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

import numpy as np
from scipy import stats

from similarity.space import Floats

ENOUGH_POINTS = 13
USUAL_RUN = 7
_RARE = 2  # events a period; below it most counts are 0 or 1, and the days between events say more
_T_POWER = 3.6


class ChartKind(StrEnum):
    XMR = "xmr"
    C = "c"
    U = "u"
    T = "t"


class Rule(StrEnum):
    OUTSIDE = "outside"
    SHIFT = "shift"
    DRIFT = "drift"
    NEAR_LIMIT = "near_limit"


@dataclass(frozen=True)
class Signal:
    rule: Rule
    points: list[int]
    is_up: bool


@dataclass(frozen=True)
class Chart:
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
    """With `exposure`, the counts are charted as rates. A t chart takes the days between events.

    The limits come from the first `baseline` points, by default all, and are never re-based.
    """
    sizes = np.ones(len(values)) if exposure is None else np.asarray(exposure, float)
    shown = np.asarray(values, float) / sizes
    power = _T_POWER if kind == ChartKind.T else 1
    judged = shown ** (1 / power)
    if kind in (ChartKind.C, ChartKind.U):
        centre = float(np.average(judged[:baseline], weights=sizes[:baseline]))
        reach = 3 * np.sqrt(centre / sizes)
    else:
        centre = float(judged[:baseline].mean())
        reach = np.full(len(judged), 2.66 * _mean_moving_range(judged[:baseline]))
    lower, upper = np.maximum(centre - reach, 0) ** power, (centre + reach) ** power
    return Chart(kind, shown, centre**power, lower, upper, list(_signals(judged - centre, reach, run)))


def suitable_kind(counts: Sequence[float], exposure: Sequence[float] | None = None) -> ChartKind:
    """t for rare events. c or u while the scatter is what Poisson counts allow, and otherwise XmR."""
    if exposure is None and np.mean(counts) < _RARE:
        return ChartKind.T
    sizes = np.ones(len(counts)) if exposure is None else np.asarray(exposure, float)
    expected = sizes * np.sum(counts) / sizes.sum()
    residuals = (np.asarray(counts) - expected) / np.sqrt(np.maximum(expected, 1e-9))
    # From neighbouring points, so that a real shift or spike is not mistaken for scatter.
    variance, freedom = (_mean_moving_range(residuals) / 1.128) ** 2, max(0.6 * (len(counts) - 1), 1)
    if stats.chi2.sf(variance * freedom, freedom) < 0.01:
        return ChartKind.XMR
    return ChartKind.C if exposure is None else ChartKind.U


def _mean_moving_range(values: Floats) -> float:
    ranges = np.abs(np.diff(values))
    if not ranges.any():
        return 0.0
    return float(ranges[ranges < 3.267 * ranges.mean()].mean() or ranges.mean())


def _signals(offsets: Floats, reach: Floats, run: int) -> Iterator[Signal]:
    offsets = offsets.round(12)
    sides = np.sign(offsets)
    outside = np.abs(offsets) > reach + 1e-12
    for side, points in _stretches(sides * outside):
        yield Signal(Rule.OUTSIDE, points, side > 0)
    for side, points in _stretches(sides):
        if len(points) >= run:
            yield Signal(Rule.SHIFT, points, side > 0)
    for way, steps in _stretches(np.sign(np.diff(offsets))):
        if len(steps) + 1 >= run:
            yield Signal(Rule.DRIFT, [*steps, steps[-1] + 1], way > 0)
    near = (np.abs(offsets) > 2 / 3 * reach) & ~outside
    for side, points in _stretches(sides):
        threes = (points[first : first + 3] for first in range(len(points) - 2))
        if marked := {n for three in threes if near[three].sum() >= 2 for n in three if near[n]}:
            yield Signal(Rule.NEAR_LIMIT, sorted(marked), side > 0)


def _stretches(signs: Floats) -> Iterator[tuple[float, list[int]]]:
    for sign, points in groupby(range(len(signs)), lambda n: float(signs[n])):
        if sign:
            yield sign, list(points)
