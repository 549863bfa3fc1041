"""Explaining the MAUDE reports that share a device problem by their patient problems."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.sparse import csr_array

from benchmarks.harness.figures import Figures, rounded
from benchmarks.harness.reference_data import labels_of
from ontology import read_taxonomy
from patterns.explanations import explain, fitting, specificities, step_down
from similarity.space import Mask, TermSpace

FEWEST_MEMBERS = 30
SPLITS = 5


class Reports:
    """MAUDE's past reports, in a group for each device problem that enough of them have."""

    def __init__(self, folder: Path) -> None:
        taxonomy = read_taxonomy((folder / "taxonomy.csv").read_bytes(), {})
        self.space = TermSpace(taxonomy)
        self.specificity = specificities(self.space.ancestors, self.space.axis_of)

        tags = []
        for labels in labels_of(folder / "past.csv").values():
            tags.append({axis: dict.fromkeys(codes, 1) for axis, codes in labels.items()})
        rows = self.space.rows(tags)
        self.count = len(rows)
        has_term = self.space.counts_under(rows, np.arange(self.count))

        is_device_problem = self.space.axis_of == self.space.axes.index("Device problem")
        self.patient_problems = csr_array(has_term.multiply(~is_device_problem))

        uses = np.bincount(rows.terms, minlength=self.space.size)
        common_device_problems = np.flatnonzero(is_device_problem & (uses >= FEWEST_MEMBERS))
        self.groups: list[Mask] = [has_term[:, [term]].toarray().ravel() for term in common_device_problems]


def run(data: Path) -> Figures:
    reports = Reports(data / "cases" / "maude")
    samples: dict[str, list[float]] = defaultdict(list)
    for seed in range(SPLITS):
        is_training = np.random.default_rng(seed).permutation(reports.count) % 2 == 0
        for is_member in reports.groups:
            for name, value in _measure_group(reports, is_member, is_training).items():
                samples[name].append(value)

    figures = rounded({name: fmean(values) for name, values in samples.items()}, 3)
    figures["groups"] = len(reports.groups)
    return figures


def _measure_group(reports: Reports, is_member: Mask, is_training: Mask) -> Figures:
    """Explain the group on one half of the reports, our way and Klarigi's, and test on the other half."""
    training_terms = reports.patient_problems[is_training]
    training_members = is_member[is_training]
    ours = explain(training_terms, training_members, reports.space.ancestors, reports.specificity)
    klarigis = step_down(training_terms, training_members, reports.specificity)

    figures: Figures = {"significant": ours.is_significant}
    for prefix, explanation in (("", ours), ("klarigi_", klarigis)):
        fits = fitting(explanation.clauses, reports.patient_problems[~is_training])
        f1 = _f1(fits, is_member[~is_training])
        figures[f"{prefix}f1"] = f1
        if ours.is_significant:
            figures[f"{prefix}f1_where_significant"] = f1
        figures[f"{prefix}terms"] = sum(len(clause) for clause in explanation.clauses)
    return figures


def _f1(predicted: Mask, truth: Mask) -> float:
    return float(2 * (predicted & truth).sum() / (predicted.sum() + truth.sum()))
