"""How far chance moves the points of a control chart.

The usual limits assume normal data. Small counts, and whole days, are skewed and come in steps, so chance
crosses those limits far more often. Here they are widened where that is so, and never narrowed.
"""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from similarity.space import Floats

_SIGMAS_TO_A_LIMIT = 3
_SHARE_OF_THE_WAY_THAT_IS_NEAR = 2 / 3
_EVEN_CHANCE = 0.5

# These are the constants of an individuals chart, each a multiple of the mean moving range.
_MOVING_RANGES_TO_A_LIMIT = 2.66
_LIMIT_OF_A_MOVING_RANGE = 3.267

# A steady Poisson count passes its upper limit, or comes near it, no more often than this.
_MOST_CHANCE_OF_OUTSIDE = 0.008
_MOST_CHANCE_OF_NEAR = 0.05
# With fewer events a period, most moving ranges are too coarse to measure the scatter.
_FEW_EVENTS = 10

# Days of waiting are nearly normal once this root is taken.
_ROOT_OF_DAYS = 3.6
# Dates do not say how far apart two events of one day were, but it was not no time at all.
_GAP_WITHIN_A_DAY = 0.5
_ONE_DAY = 1

_TINY = 1e-9


@dataclass(frozen=True)
class Limits:
    """The lines of a chart. Each array has a value for every point.

    Attributes:
        centre: The centre line.
        lower: The lower limit, never below 0.
        upper: The upper limit.
        near_lower: A point below this is near the lower limit.
        near_upper: A point above this is near the upper limit.
        chance_below: The chance that a point which is off the centre line is below it.
    """

    centre: float
    lower: Floats
    upper: Floats
    near_lower: Floats
    near_upper: Floats
    chance_below: Floats


def count_limits(counts: Floats, sizes: Floats, baseline: int | None) -> Limits:
    """The limits of a c or u chart: three sigmas, or the Poisson distribution's own where that is wider."""
    centre = float(counts[:baseline].sum() / sizes[:baseline].sum())
    usual = _even_limits(centre, reach=_SIGMAS_TO_A_LIMIT * np.sqrt(centre / sizes))
    expected = np.maximum(centre * sizes, _TINY)
    return replace(
        usual,
        upper=np.maximum(usual.upper, _most_by_chance(expected, _MOST_CHANCE_OF_OUTSIDE) / sizes),
        near_upper=np.maximum(usual.near_upper, _most_by_chance(expected, _MOST_CHANCE_OF_NEAR) / sizes),
        chance_below=_chance_of_fewer(expected),
    )


def individual_limits(values: Floats, baseline: int | None, widening: float = 1) -> Limits:
    """The limits of an XmR chart."""
    reach = widening * _MOVING_RANGES_TO_A_LIMIT * mean_moving_range(values[:baseline])
    return _even_limits(float(values[:baseline].mean()), reach=np.full(len(values), reach))


def individual_count_limits(counts: Floats, sizes: Floats, baseline: int | None) -> Limits:
    """The limits of an XmR chart of counts or rates. For few events, they hold those of a c or u chart."""
    individual = individual_limits(counts / sizes, baseline)
    poisson = count_limits(counts, sizes, baseline)
    if poisson.centre * sizes.min() >= _FEW_EVENTS:
        return individual
    expected = np.maximum(individual.centre * sizes, _TINY)
    return replace(_widened(individual, poisson), chance_below=_chance_of_fewer(expected))


def gap_limits(days: Floats, baseline: int | None, crowding: float) -> Limits:
    """The limits of a t chart.

    Args:
        days: The days between events.
        baseline: How many of the first gaps set the limits, or None for all.
        crowding: How many times rarer than usual it must be for a point to be outside them.
    """
    usual_chance = scipy.special.ndtr(-_SIGMAS_TO_A_LIMIT)
    sigmas = -scipy.special.ndtri(usual_chance / crowding)
    limits = _limits_of_days(days, baseline, widening=sigmas / _SIGMAS_TO_A_LIMIT)
    return _with_sides_as_seen(limits, days, baseline)


def wait_limits(days: Floats, baseline: int | None) -> Limits:
    """The limits of an XmR chart of waits, which have a long tail and are known only to the day."""
    individual = individual_limits(days, baseline)
    # A wait within a day of the centre is not even near a limit.
    least_reach = np.full(len(days), _ONE_DAY / _SHARE_OF_THE_WAY_THAT_IS_NEAR)
    limits = _widened(individual, _even_limits(individual.centre, least_reach))
    limits = _widened(limits, _limits_of_days(days, baseline))
    return _with_sides_as_seen(limits, days, baseline)


def mean_moving_range(values: Floats) -> float:
    """Ranges beyond their own limit are left out, unless that would leave nothing but zeros."""
    ranges = np.abs(np.diff(values))
    if not ranges.any():
        return 0.0
    usual_ranges = ranges[ranges < _LIMIT_OF_A_MOVING_RANGE * ranges.mean()]
    return float(usual_ranges.mean() or ranges.mean())


def _even_limits(centre: float, reach: Floats) -> Limits:
    """Those of normal data, which lie the same distance each side of the centre."""
    near = _SHARE_OF_THE_WAY_THAT_IS_NEAR * reach
    return Limits(
        centre=centre,
        lower=np.maximum(centre - reach, 0),
        upper=centre + reach,
        near_lower=np.maximum(centre - near, 0),
        near_upper=centre + near,
        chance_below=np.full(len(reach), _EVEN_CHANCE),
    )


def _widened(limits: Limits, others: Limits) -> Limits:
    return replace(
        limits,
        lower=np.minimum(limits.lower, others.lower),
        upper=np.maximum(limits.upper, others.upper),
        near_lower=np.minimum(limits.near_lower, others.near_lower),
        near_upper=np.maximum(limits.near_upper, others.near_upper),
    )


def _with_sides_as_seen(limits: Limits, days: Floats, baseline: int | None) -> Limits:
    """Whole days do not fall evenly about the centre, so a side's chance is its share of the baseline."""
    below = np.count_nonzero(days[:baseline] < limits.centre - _TINY)
    above = np.count_nonzero(days[:baseline] > limits.centre + _TINY)
    if not below or not above:
        return limits
    return replace(limits, chance_below=np.full(len(days), below / (below + above)))


def _limits_of_days(days: Floats, baseline: int | None, widening: float = 1) -> Limits:
    """Those of an individuals chart of the days' roots, turned back into days."""
    roots = np.maximum(days, _GAP_WITHIN_A_DAY) ** (1 / _ROOT_OF_DAYS)
    of_roots = individual_limits(roots, baseline, widening)
    return replace(
        of_roots,
        centre=of_roots.centre**_ROOT_OF_DAYS,
        lower=_as_lower_line(of_roots.lower**_ROOT_OF_DAYS),
        upper=of_roots.upper**_ROOT_OF_DAYS,
        near_lower=_as_lower_line(of_roots.near_lower**_ROOT_OF_DAYS),
        near_upper=of_roots.near_upper**_ROOT_OF_DAYS,
    )


def _as_lower_line(days: Floats) -> Floats:
    """A gap within a day is drawn as 0, so a line that it has not crossed must be drawn at 0 too."""
    return np.where(days > _GAP_WITHIN_A_DAY + _TINY, days, 0)


def _most_by_chance(expected: Floats, chance: float) -> Floats:
    """The Poisson counts that are passed no more often than this. One event alone is never too many."""
    counts: Floats = np.ceil(scipy.special.pdtrik(1 - chance, expected))
    return np.maximum(counts, 1)


def _chance_of_fewer(expected: Floats) -> Floats:
    """The chance that a Poisson count is below what is expected, given that it is not exactly that."""
    fewer = scipy.special.pdtr(np.maximum(np.ceil(expected - _TINY) - 1, 0), expected)
    more = scipy.special.pdtrc(np.floor(expected + _TINY), expected)
    chances: Floats = fewer / (fewer + more)
    return chances
