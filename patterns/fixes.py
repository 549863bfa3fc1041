"""Did a fix hold? The events' share of all reports before and after, allowing for extra scatter.

A share is not fooled by a fall in all reporting. The half year before the action was decided is left out,
because the spike that prompts an action would have fallen anyway.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from scipy import stats

PERIODS_LEFT_OUT = 6
FEWEST_PERIODS = 3
FEWEST_EVENTS = 5
_POWER = 0.8


class Verdict(StrEnum):
    FEWER = "fewer"
    TOO_EARLY = "too_early"
    NO_CLEAR_CHANGE = "no_clear_change"
    MORE = "more"


@dataclass(frozen=True)
class Period:
    events: int  # of the kind that the action should prevent
    others: int  # all other reports


@dataclass(frozen=True)
class Effect:
    verdict: Verdict
    ratio: float | None = None  # the rate after over the rate before, relative to other reports
    low: float | None = None  # its 95% interval
    high: float | None = None
    smallest_drop: float | None = None  # that this much data would show four times in five


def judge_fix(before: Sequence[Period], after: Sequence[Period]) -> Effect:
    """A quasi-binomial comparison. `before` must already lack the periods that are left out."""
    sides = [
        np.array([(p.events, p.others) for p in side if p.events + p.others], float)
        for side in (before, after)
    ]
    if min(map(len, sides)) < FEWEST_PERIODS:
        return Effect(Verdict.TOO_EARLY)
    totals = np.array([side.sum(axis=0) for side in sides])
    if totals[:, 0].sum() < FEWEST_EVENTS or totals[:, 1].min() < FEWEST_EVENTS:
        return Effect(Verdict.TOO_EARLY)

    freedom = len(sides[0]) + len(sides[1]) - 2
    scatter = max(1.0, sum(map(_pearson, sides)) / freedom)
    quantile = stats.t.ppf(0.975, freedom)
    # Half an event in each cell keeps a count of zero from giving an infinite ratio.
    cells = totals + 0.5
    log_ratio = np.log(cells[1, 0] / cells[1, 1]) - np.log(cells[0, 0] / cells[0, 1])
    margin = quantile * np.sqrt(scatter * (1 / cells).sum())
    ratio, low, high = np.exp([log_ratio, log_ratio - margin, log_ratio + margin]).tolist()

    ratios = np.linspace(0.99, 0.01, 99)
    expected = cells[0, 0] / cells[0, 1] * cells[1, 1] * ratios
    errors = np.sqrt(scatter * (1 / cells[0].prod() * cells[0].sum() + 1 / cells[1, 1] + 1 / expected))
    visible = ratios[-np.log(ratios) >= (quantile + stats.norm.ppf(_POWER)) * errors]
    verdict = Verdict.FEWER if high < 1 else Verdict.MORE if low > 1 else Verdict.NO_CLEAR_CHANGE
    return Effect(verdict, ratio, low, high, float(1 - visible[0]) if len(visible) else None)


def _pearson(side: np.ndarray) -> float:
    reports = side.sum(axis=1)
    share = side[:, 0].sum() / reports.sum()
    return (
        float(((side[:, 0] - reports * share) ** 2 / (reports * share * (1 - share))).sum())
        if 0 < share < 1
        else 0.0
    )
