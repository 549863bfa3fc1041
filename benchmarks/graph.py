"""Recovering the DDXPlus graph of conditions and evidence from records that are sampled from it."""

import json
import time
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.random import Generator
from scipy.sparse import csr_array
from scipy.special import expit

from patterns.factors import MODELS
from patterns.robustness import check_edges
from similarity.space import Floats, Integers, Mask

SIZES = {"1k": 1_000, "20k": 20_000}
SEEDS, UNITS, PLANTED = 3, 20, 40
PREVALENCE, STRENGTH, LEAK = (0.01, 0.06), (0.1, 0.9), (0.001, 0.1)


def run(data: Path) -> dict[str, float]:
    conditions = json.loads((data / "graph" / "ddxplus_conditions.json").read_text(encoding="utf-8")).values()
    evidence = [{*each["symptoms"], *each["antecedents"]} for each in conditions]
    truth = np.array([[name in own for name in sorted(set().union(*evidence))] for own in evidence])
    measured = {}
    for prefix, sample in (("", _from_noisy_or), ("other_", _from_logistic)):
        for label, size in SIZES.items():
            records = [sample(truth, size, np.random.default_rng(seed)) for seed in range(SEEDS)]
            for name, model in MODELS.items():
                scores = (_average_precision(model(*map(csr_array, each)), truth) for each in records)
                measured[f"{prefix}{name}_{label}"] = fmean(scores)
    small, large = (_confounded(truth, size) for size in (2_000, 20_000))
    measured |= large | {"time_10x": large["seconds"] / small["seconds"]}
    return {key: round(value, 3) for key, value in measured.items()}


def _from_noisy_or(
    truth: Mask, size: int, random: Generator, more: tuple[Floats, Floats] | None = None
) -> tuple[Mask, Mask]:
    """`more` adds to each record's chance of each condition, and of each piece of evidence."""
    extra_sources, extra_targets = more or (0, 0)
    sources = random.random((size, len(truth))) < random.uniform(*PREVALENCE, len(truth)) + extra_sources
    leaks = np.exp(random.uniform(np.log(LEAK[0]), np.log(LEAK[1]), truth.shape[1]))
    silent = (1 - leaks) * np.exp(
        sources @ np.log1p(-truth.astype(float) * random.uniform(*STRENGTH, truth.shape))
    )
    return sources, random.random(silent.shape) > silent * (1 - extra_targets)


def _from_logistic(truth: Mask, size: int, random: Generator) -> tuple[Mask, Mask]:
    """No noisy-OR: effects add in log odds, and a hidden frailty raises conditions and evidence alike."""
    frailty = random.normal(size=(size, 1))
    sources = random.random((size, len(truth))) < expit(random.uniform(-4.8, -3, len(truth)) + 0.7 * frailty)
    odds = (
        random.uniform(-5.5, -2, truth.shape[1])
        + sources @ (truth * random.uniform(1, 4, truth.shape))
        + 0.5 * frailty
    )
    return sources, random.random(odds.shape) < expit(odds)


def _average_precision(scores: Floats, truth: Mask) -> float:
    hits = truth.ravel()[np.lexsort((truth.ravel(), -scores.ravel()))]  # a tie counts against it
    return float((np.cumsum(hits) / np.arange(1, len(hits) + 1))[hits].mean())


def _confounded(truth: Mask, size: int) -> dict[str, float]:
    """Each planted pair has no edge, but both its ends are common on one unit."""
    random = np.random.default_rng(0)
    units: Integers = random.integers(UNITS, size=size)
    planted = random.choice(np.argwhere(~truth), PLANTED, replace=False)
    more = np.zeros((size, len(truth))), np.zeros((size, truth.shape[1]))
    for n, (source, target) in enumerate(planted):
        more[0][units == n % UNITS, source], more[1][units == n % UNITS, target] = 0.4, 0.5
    sources, targets = map(csr_array, _from_noisy_or(truth, size, random, more))
    groupings = {"unit": units, "site": units % 2, "period": random.integers(8, size=size)}
    start = time.process_time()
    edges = check_edges(sources, targets, groupings)
    seconds = time.process_time() - start
    shown, unchecked = (
        {(e.source, e.target) for e in each if not e.flaw}
        for each in (edges, check_edges(sources, targets, {}))
    )
    return {
        "confounded_hidden": fmean(tuple(pair) not in shown for pair in planted.tolist()),
        "confounded_hidden_without_units": fmean(tuple(pair) not in unchecked for pair in planted.tolist()),
        "true_kept": fmean(tuple(pair) in shown for pair in np.argwhere(truth).tolist()),
        "shown_true": fmean(bool(truth[pair]) for pair in shown),
        "seconds": seconds,
    }
