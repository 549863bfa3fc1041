"""Recovering the DDXPlus graph of conditions and evidence from records that are sampled from it."""

import json
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array
from scipy.special import expit

from benchmarks.harness.figures import Figures, rounded
from patterns.factors import MODELS
from patterns.robustness import Edge, check_edges
from similarity.space import Floats, Integers, Mask

SIZES = {"1k": 1_000, "20k": 20_000}
SEEDS = 3

# The noisy-OR model draws its chances from these ranges.
PREVALENCE = (0.01, 0.06)
STRENGTH = (0.1, 0.9)
LEAK = (0.001, 0.1)

# The logistic model draws its log odds from these ranges.
CONDITION_LOG_ODDS = (-4.8, -3)
EVIDENCE_LOG_ODDS = (-5.5, -2)
EFFECT_LOG_ODDS = (1, 4)
FRAILTY_ON_CONDITIONS = 0.7
FRAILTY_ON_EVIDENCE = 0.5

UNITS = 20
SITES = 2
PERIODS = 8
PLANTED_PAIRS = 40
PLANTED_CONDITION_CHANCE = 0.4
PLANTED_EVIDENCE_CHANCE = 0.5

Pair = tuple[int, int]  # a condition and a piece of evidence


@dataclass(frozen=True)
class Records:
    """Which conditions and which evidence each record has."""

    conditions: csr_array
    evidence: csr_array


def run(data: Path) -> Figures:
    truth = _true_edges(data / "graph" / "ddxplus_conditions.json")
    figures = {}
    for prefix, sample in (("", _sample_noisy_or), ("other_", _sample_logistic)):
        for label, size in SIZES.items():
            samples = [sample(truth, size, np.random.default_rng(seed)) for seed in range(SEEDS)]
            for name, model in MODELS.items():
                precisions = []
                for records in samples:
                    scores = model(records.conditions, records.evidence)
                    precisions.append(_average_precision(scores, truth))
                figures[f"{prefix}{name}_{label}"] = fmean(precisions)

    small = _measure_with_confounding(truth, 2_000)
    large = _measure_with_confounding(truth, 20_000)
    figures.update(large)
    figures["time_10x"] = large["seconds"] / small["seconds"]
    return rounded(figures, 3)


def _true_edges(path: Path) -> Mask:
    """A row for each condition, and a column for each piece of evidence."""
    conditions = json.loads(path.read_text(encoding="utf-8")).values()
    evidence_by_condition = [{*condition["symptoms"], *condition["antecedents"]} for condition in conditions]
    all_evidence = sorted(set().union(*evidence_by_condition))
    rows = []
    for evidence in evidence_by_condition:
        rows.append([name in evidence for name in all_evidence])
    return np.array(rows)


def _sample_noisy_or(
    truth: Mask,
    size: int,
    random: Generator,
    *,
    extra_condition_chances: Floats | float = 0,
    extra_evidence_chances: Floats | float = 0,
) -> Records:
    """Each condition, and a leak, has its own chance of causing a piece of evidence."""
    condition_count, evidence_count = truth.shape
    condition_draws = random.random((size, condition_count))
    prevalences = random.uniform(*PREVALENCE, condition_count)
    conditions = condition_draws < prevalences + extra_condition_chances

    least_leak, most_leak = LEAK
    leaks = np.exp(random.uniform(np.log(least_leak), np.log(most_leak), evidence_count))
    strengths = truth * random.uniform(*STRENGTH, truth.shape)
    chance_that_no_condition_causes = np.exp(conditions @ np.log1p(-strengths))
    chance_of_absence = (1 - leaks) * chance_that_no_condition_causes * (1 - extra_evidence_chances)
    evidence = random.random(chance_of_absence.shape) > chance_of_absence
    return Records(csr_array(conditions), csr_array(evidence))


def _sample_logistic(truth: Mask, size: int, random: Generator) -> Records:
    """Effects add in log odds, and a hidden frailty raises conditions and evidence alike."""
    condition_count, evidence_count = truth.shape
    frailty = random.normal(size=(size, 1))
    condition_draws = random.random((size, condition_count))
    condition_baselines = random.uniform(*CONDITION_LOG_ODDS, condition_count)
    conditions = condition_draws < expit(condition_baselines + FRAILTY_ON_CONDITIONS * frailty)

    evidence_baselines = random.uniform(*EVIDENCE_LOG_ODDS, evidence_count)
    effects = truth * random.uniform(*EFFECT_LOG_ODDS, truth.shape)
    log_odds = evidence_baselines + conditions @ effects + FRAILTY_ON_EVIDENCE * frailty
    evidence = random.random(log_odds.shape) < expit(log_odds)
    return Records(csr_array(conditions), csr_array(evidence))


def _average_precision(scores: Floats, truth: Mask) -> float:
    is_edge = truth.ravel()
    # Among equal scores the false edges come first, so a tie counts against the model.
    best_first = np.lexsort((is_edge, -scores.ravel()))
    hits = is_edge[best_first]
    precision_by_rank = np.cumsum(hits) / np.arange(1, len(hits) + 1)
    return float(precision_by_rank[hits].mean())


def _measure_with_confounding(truth: Mask, size: int) -> Figures:
    """Each planted pair has no edge, but both its ends are common on one unit."""
    random = np.random.default_rng(0)
    units: Integers = random.integers(UNITS, size=size)
    planted = _as_pairs(random.choice(np.argwhere(~truth), PLANTED_PAIRS, replace=False))
    records = _sample_with_planted_pairs(truth, units, planted, random)
    groupings = {"unit": units, "site": units % SITES, "period": random.integers(PERIODS, size=size)}

    start = time.process_time()
    edges = check_edges(records.conditions, records.evidence, groupings)
    seconds = time.process_time() - start

    shown = _shown_pairs(edges)
    shown_without_units = _shown_pairs(check_edges(records.conditions, records.evidence, {}))
    return {
        "confounded_hidden": fmean(pair not in shown for pair in planted),
        "confounded_hidden_without_units": fmean(pair not in shown_without_units for pair in planted),
        "true_kept": fmean(pair in shown for pair in _as_pairs(np.argwhere(truth))),
        "shown_true": fmean(bool(truth[pair]) for pair in shown),
        "seconds": seconds,
    }


def _sample_with_planted_pairs(
    truth: Mask, units: Integers, planted: list[Pair], random: Generator
) -> Records:
    size = len(units)
    condition_count, evidence_count = truth.shape
    extra_condition_chances = np.zeros((size, condition_count))
    extra_evidence_chances = np.zeros((size, evidence_count))
    for number, (condition, evidence) in enumerate(planted):
        is_on_its_unit = units == number % UNITS
        extra_condition_chances[is_on_its_unit, condition] = PLANTED_CONDITION_CHANCE
        extra_evidence_chances[is_on_its_unit, evidence] = PLANTED_EVIDENCE_CHANCE
    return _sample_noisy_or(
        truth,
        size,
        random,
        extra_condition_chances=extra_condition_chances,
        extra_evidence_chances=extra_evidence_chances,
    )


def _as_pairs(rows: Integers) -> list[Pair]:
    return [(condition, evidence) for condition, evidence in rows.tolist()]


def _shown_pairs(edges: Iterable[Edge]) -> set[Pair]:
    return {(edge.source, edge.target) for edge in edges if not edge.flaw}
