"""Verdicts on simulated corrective actions, each prompted by a chance spike."""

from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.random import Generator
from scipy import stats

from benchmarks.harness.figures import Figures
from patterns.fixes import PERIODS_LEFT_OUT, Period, Verdict, judge_fix

TRIALS = 4_000
MONTHS_BEFORE = 24
MONTHS_AFTER = 12
EVENTS_A_MONTH = 4
OTHER_REPORTS_A_MONTH = 300
MONTHS_OF_SPIKE = 3
EVENTS_IN_SPIKE = 18  # where twelve are usual
NAIVE_SIGNIFICANCE = 0.025


@dataclass(frozen=True)
class SuccessRates:
    """How often the product, and a plain test of the counts before and after, say "fewer"."""

    ours: float
    naive: float


def run(data: Path) -> Figures:
    random = np.random.default_rng(0)
    with_no_effect = {
        "steady": _success_rates(random),
        "overdispersed": _success_rates(random, variance_ratio=2),
        "reporting_falls": _success_rates(random, reporting_after=2 / 3),
    }
    with_events_halved = _success_rates(random, true_ratio=0.5)

    figures = {
        "false_success": max(rates.ours for rates in with_no_effect.values()),
        "power": with_events_halved.ours,
        "naive_false_success": max(rates.naive for rates in with_no_effect.values()),
    }
    for name, rates in with_no_effect.items():
        figures[f"false_success_{name}"] = rates.ours
    return figures


def _success_rates(
    random: Generator, *, true_ratio: float = 1, reporting_after: float = 1, variance_ratio: float = 1
) -> SuccessRates:
    reporting = _step_to(reporting_after)
    mean_events = EVENTS_A_MONTH * reporting * _step_to(true_ratio)
    mean_other_reports = OTHER_REPORTS_A_MONTH * reporting

    ours = []
    naive = []
    for _ in range(TRIALS):
        events = _draw_counts_with_a_spike(random, mean_events, variance_ratio)
        other_reports = _draw_counts(random, mean_other_reports, variance_ratio)
        ours.append(_product_says_fewer(events, other_reports))
        naive.append(_naive_test_says_fewer(events))
    return SuccessRates(ours=round(fmean(ours), 3), naive=round(fmean(naive), 3))


def _step_to(ratio: float) -> np.ndarray:
    """A factor for each month: 1 before the corrective action, and the ratio after it."""
    return np.repeat([1, ratio], [MONTHS_BEFORE, MONTHS_AFTER])


def _draw_counts(random: Generator, means: np.ndarray, variance_ratio: float) -> np.ndarray:
    """Counts whose variance is this many times their mean."""
    extra_variance = variance_ratio - 1
    if extra_variance:
        means = random.gamma(means / extra_variance, extra_variance)
    return random.poisson(means)


def _draw_counts_with_a_spike(random: Generator, means: np.ndarray, variance_ratio: float) -> np.ndarray:
    while True:
        counts = _draw_counts(random, means, variance_ratio)
        last_months_before = counts[MONTHS_BEFORE - MONTHS_OF_SPIKE : MONTHS_BEFORE]
        if last_months_before.sum() >= EVENTS_IN_SPIKE:
            return counts


def _product_says_fewer(events: np.ndarray, other_reports: np.ndarray) -> bool:
    months = [Period(*counts) for counts in zip(events.tolist(), other_reports.tolist(), strict=True)]
    before = months[: MONTHS_BEFORE - PERIODS_LEFT_OUT]
    after = months[MONTHS_BEFORE:]
    return judge_fix(before, after).verdict == Verdict.FEWER


def _naive_test_says_fewer(events: np.ndarray) -> bool:
    share_of_time_after = MONTHS_AFTER / (MONTHS_BEFORE + MONTHS_AFTER)
    p_value = stats.binom.cdf(events[MONTHS_BEFORE:].sum(), events.sum(), share_of_time_after)
    return bool(p_value < NAIVE_SIGNIFICANCE)
