"""The recommender on eICU's medicines, which the product never recommends, and on ASRS's results."""

from collections.abc import Collection, Sequence
from itertools import accumulate, combinations
from pathlib import Path
from statistics import fmean

import numpy as np
from scipy.sparse import csr_array

from benchmarks.harness.reference_data import labels_of, rows_of
from narrative.embedding import unit
from patterns.recommending import Embedding, choose

NEIGHBOURS = 50
Sets = Sequence[Collection[str]]


def run(data: Path) -> dict[str, float]:
    stays = rows_of(data / "graph" / "eicu_stays.csv")
    pairs = [(row["a"], row["b"]) for row in rows_of(data / "graph" / "interacting_pairs.csv")]
    measured = medicines(
        [row for row in stays if row["split"] == "train"],
        [row for row in stays if row["split"] == "test"],
        pairs,
    )
    past, new = (
        list(labels_of(data / "cases" / "asrs" / name).values()) for name in ("past.csv", "answers.csv")
    )
    past, new = ([row for row in rows if row["Result"]] for rows in (past, new))
    anomalies = [row["Anomaly"] for row in past], [row["Anomaly"] for row in new]
    ranked = _ranked(*anomalies, [row["Result"] for row in past], 3)
    for name in ("", "popular_"):
        measured[f"asrs_{name}recall_at_3"] = _recall(ranked[name], [row["Result"] for row in new])
    return {key: round(value, 4) for key, value in measured.items()}


def medicines(
    train: list[dict[str, str]], test: list[dict[str, str]], pairs: list[tuple[str, str]]
) -> dict[str, float]:
    def diagnoses(rows: list[dict[str, str]]) -> Sets:
        return [
            {
                step
                for path in row["diagnoses"].split(";")
                for step in accumulate(path.split("|"), "{}|{}".format)
            }
            for row in rows
        ]

    given, true = ([set(row["medicines"].split(";")) for row in rows] for rows in (train, test))
    interacting, measured = set(map(frozenset, pairs)), {}
    for name, lists in _ranked(diagnoses(train), diagnoses(test), given, 10, pairs).items():
        measured[f"{name}recall_at_10"] = _recall(lists, true)
        measured[f"{name}interacting_share"] = fmean(
            frozenset(pair) in interacting for own in lists for pair in combinations(own, 2)
        )
    return measured


def _ranked(
    past: Sets, new: Sets, taken: Sets, top: int, pairs: Collection[tuple[str, str]] = ()
) -> dict[str, list[list[str]]]:
    features, names = (sorted(set().union(*sets)) for sets in (past, taken))
    cases, queries, links = _matrix(past, features), _matrix(new, features), _matrix(taken, names)
    actions = csr_array((len(names), len(features)))  # neither set says anything of its actions
    odds = Embedding.train(cases, actions, links).log_odds(queries, actions)
    conflicts = [
        (names.index(one), names.index(other)) for one, other in pairs if one in names and other in names
    ]
    nearest = np.argsort(-unit(queries.toarray()) @ unit(cases.toarray()).T, kind="stable")[:, :NEIGHBOURS]
    chosen = {
        "": [choose(own, top, conflicts) for own in odds],
        "neighbour_": [choose(links[own].sum(axis=0), top) for own in nearest],
        "popular_": [choose(links.sum(axis=0), top)] * len(new),
    }
    return {name: [[names[n] for n in own] for own in lists] for name, lists in chosen.items()}


def _matrix(sets: Sets, names: list[str]) -> csr_array:
    return csr_array(np.array([[name in own for name in names] for own in sets], np.float32))


def _recall(lists: list[list[str]], true: Sets) -> float:
    return fmean(len(set(own) & set(wanted)) / len(wanted) for own, wanted in zip(lists, true, strict=True))
