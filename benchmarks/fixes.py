"""Verdicts on simulated actions, each prompted by a chance spike."""

from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.random import Generator
from scipy import stats

from patterns.fixes import PERIODS_LEFT_OUT, Period, Verdict, judge_fix

TRIALS = 4_000
BEFORE, AFTER = 24, 12
EVENTS_A_MONTH, OTHERS_A_MONTH = 4, 300
SPIKE = 18  # events in the last three months, where twelve are usual


def run(data: Path) -> dict[str, float]:
    random = np.random.default_rng(0)
    unchanged = {
        "steady": _trials(random),
        "overdispersed": _trials(random, variance_ratio=2),
        "reporting_falls": _trials(random, reporting_after=2 / 3),
    }
    measured = {
        "false_success": max(ours for ours, _ in unchanged.values()),
        "power": _trials(random, true_ratio=0.5)[0],
        "naive_false_success": max(naive for _, naive in unchanged.values()),
    }
    return measured | {f"false_success_{name}": ours for name, (ours, _) in unchanged.items()}


def _trials(
    random: Generator, *, true_ratio: float = 1, reporting_after: float = 1, variance_ratio: float = 1
) -> tuple[float, float]:
    """How often the product, and a plain test of the counts before and after, say "fewer"."""

    def counts(means: np.ndarray) -> np.ndarray:
        extra = variance_ratio - 1
        return random.poisson(random.gamma(means / extra, extra) if extra else means)

    reporting = np.repeat([1, reporting_after], [BEFORE, AFTER])
    ours: list[bool] = []
    naive = []
    while len(ours) < TRIALS:
        events = counts(EVENTS_A_MONTH * reporting * np.repeat([1, true_ratio], [BEFORE, AFTER]))
        if events[BEFORE - 3 : BEFORE].sum() >= SPIKE:
            periods = list(map(Period, events.tolist(), counts(OTHERS_A_MONTH * reporting).tolist()))
            ours.append(
                judge_fix(periods[: BEFORE - PERIODS_LEFT_OUT], periods[BEFORE:]).verdict == Verdict.FEWER
            )
            naive.append(
                stats.binom.cdf(events[BEFORE:].sum(), events.sum(), AFTER / (BEFORE + AFTER)) < 0.025
            )
    return round(fmean(ours), 3), round(fmean(naive), 3)
