"""Explaining the MAUDE reports that share a device problem by their patient problems."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.sparse import csr_array

from benchmarks.harness.reference_data import labels_of
from ontology import read_taxonomy
from patterns.explanations import explain, fitting, specificities, step_down
from similarity.space import TermSpace

FEWEST_MEMBERS = 30
SPLITS = 5


def run(data: Path) -> dict[str, float]:
    folder = data / "cases" / "maude"
    space = TermSpace(read_taxonomy((folder / "taxonomy.csv").read_bytes(), {}))
    labels = labels_of(folder / "past.csv").values()
    rows = space.rows({axis: dict.fromkeys(codes, 1) for axis, codes in row.items()} for row in labels)
    holds, specificity = (
        space.holdings(rows, np.arange(len(rows))),
        specificities(space.ancestors, space.axis_of),
    )
    is_device = space.axis_of == space.axes.index("Device problem")
    others = csr_array(holds.multiply(~is_device))
    measured: dict[str, list[float]] = defaultdict(list)
    for seed in range(SPLITS):
        learn = np.random.default_rng(seed).permutation(len(rows)) % 2 == 0
        for term in np.flatnonzero(
            is_device & (np.bincount(rows.terms, minlength=space.size) >= FEWEST_MEMBERS)
        ):
            group = holds[:, [term]].toarray().ravel()
            ours = explain(others[learn], group[learn], space.ancestors, specificity)
            measured["significant"].append(ours.is_significant)
            for prefix, found in (
                ("", ours),
                ("klarigi_", step_down(others[learn], group[learn], specificity)),
            ):
                fit, truth = fitting(found.clauses, others[~learn]), group[~learn]
                f1 = 2 * (fit & truth).sum() / (fit.sum() + truth.sum())
                measured[f"{prefix}f1"].append(f1)
                measured[f"{prefix}f1_where_significant"] += [f1] * ours.is_significant
                measured[f"{prefix}terms"].append(sum(map(len, found.clauses)))
    means = {key: round(fmean(values), 3) for key, values in measured.items()}
    return means | {"groups": len(measured["f1"]) // SPLITS}
