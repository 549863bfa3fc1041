"""Whether a fix held, from its events' share of all reports before and after, allowing for extra scatter.

A share is not fooled by a fall in all reporting. The half year before the fix was decided is left out,
because the spike that prompts a fix would have fallen anyway.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
import scipy

PERIODS_LEFT_OUT = 6
FEWEST_PERIODS = 3
FEWEST_EVENTS = 5
_TOP_OF_A_95_PERCENT_INTERVAL = 0.975
_POWER = 0.8
# Half an event is added to each count, so that a count of zero does not give an infinite ratio.
_HALF_AN_EVENT = 0.5


class Verdict(StrEnum):
    """What became of the events that a fix should prevent."""

    FEWER = "fewer"
    TOO_EARLY = "too_early"
    NO_CLEAR_CHANGE = "no_clear_change"
    MORE = "more"


@dataclass(frozen=True)
class Period:
    """The reports of about a month.

    Attributes:
        events: How many were of the kind that the fix should prevent.
        others: How many were not.
    """

    events: int
    others: int


@dataclass(frozen=True)
class Effect:
    """What a fix did. It has no figures while it is too early to tell.

    Attributes:
        verdict: Whether the interval lies below 1, above it or across it.
        ratio: The rate after over the rate before, each relative to other reports.
        low: The bottom of the ratio's 95% interval.
        high: The top of that interval.
        smallest_drop: The least share by which the rate would have to fall for this much data to show it
            four times in five, or None if no fall would.
    """

    verdict: Verdict
    ratio: float | None = None
    low: float | None = None
    high: float | None = None
    smallest_drop: float | None = None


@dataclass(frozen=True)
class _Totals:
    events: float
    others: float

    @classmethod
    def of(cls, periods: Sequence[Period]) -> "_Totals":
        events = sum(period.events for period in periods)
        others = sum(period.others for period in periods)
        return cls(events, others)

    def smoothed(self) -> "_Totals":
        return _Totals(self.events + _HALF_AN_EVENT, self.others + _HALF_AN_EVENT)

    @property
    def odds(self) -> float:
        return self.events / self.others

    @property
    def variance_of_log_odds(self) -> float:
        return 1 / self.events + 1 / self.others


def judge_fix(before: Sequence[Period], after: Sequence[Period]) -> Effect:
    """Compare the periods before a fix with those after it, by a quasi-binomial test.

    Args:
        before: The periods before it, already without the last `PERIODS_LEFT_OUT`.
        after: The whole periods since it was done.

    Returns:
        The verdict and its figures. Periods with no reports at all play no part.
    """
    before = [period for period in before if period.events or period.others]
    after = [period for period in after if period.events or period.others]
    if not _is_enough_to_judge(before, after):
        return Effect(Verdict.TOO_EARLY)

    freedom = len(before) + len(after) - 2
    scatter = max(1.0, (_pearson_statistic(before) + _pearson_statistic(after)) / freedom)
    quantile = scipy.special.stdtrit(freedom, _TOP_OF_A_95_PERCENT_INTERVAL)  # of Student's t

    earlier = _Totals.of(before).smoothed()
    later = _Totals.of(after).smoothed()
    log_ratio = np.log(later.odds) - np.log(earlier.odds)
    margin = quantile * np.sqrt(scatter * (earlier.variance_of_log_odds + later.variance_of_log_odds))
    low = float(np.exp(log_ratio - margin))
    high = float(np.exp(log_ratio + margin))
    return Effect(
        verdict=_verdict(low, high),
        ratio=float(np.exp(log_ratio)),
        low=low,
        high=high,
        smallest_drop=_smallest_drop(earlier, later, scatter, quantile),
    )


def _is_enough_to_judge(before: Sequence[Period], after: Sequence[Period]) -> bool:
    earlier = _Totals.of(before)
    later = _Totals.of(after)
    return (
        min(len(before), len(after)) >= FEWEST_PERIODS
        and earlier.events + later.events >= FEWEST_EVENTS
        and min(earlier.others, later.others) >= FEWEST_EVENTS
    )


def _pearson_statistic(periods: Sequence[Period]) -> float:
    """How far the periods stray from one steady share."""
    events = np.array([period.events for period in periods], float)
    reports = np.array([period.events + period.others for period in periods], float)
    share = events.sum() / reports.sum()
    if not 0 < share < 1:
        return 0.0
    expected = reports * share
    return float(((events - expected) ** 2 / (expected * (1 - share))).sum())


def _verdict(low: float, high: float) -> Verdict:
    if high < 1:
        return Verdict.FEWER
    if low > 1:
        return Verdict.MORE
    return Verdict.NO_CLEAR_CHANGE


def _smallest_drop(earlier: _Totals, later: _Totals, scatter: float, quantile: float) -> float | None:
    """Each whole percent is tried, from a drop of 1% to one of 99%."""
    ratios = np.linspace(0.99, 0.01, 99)
    expected_events = earlier.odds * later.others * ratios
    errors = np.sqrt(scatter * (earlier.variance_of_log_odds + 1 / later.others + 1 / expected_events))
    would_show = -np.log(ratios) >= (quantile + scipy.special.ndtri(_POWER)) * errors
    if not would_show.any():
        return None
    return float(1 - ratios[would_show][0])
