"""The recommender on eICU's medicines, which the product never recommends, and on ASRS's results."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import fmean

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import logit

from benchmarks.harness.figures import Figures, rounded
from benchmarks.harness.reference_data import Row, labels_of, rows_of
from narrative.embedding.vectors import unit
from patterns.recommending import Embedding, choose

NEIGHBOURS = 50

Sets = Sequence[Collection[str]]
Lists = list[list[str]]


@dataclass(frozen=True)
class Cases:
    """The features of each case, and what was done about it."""

    features: Sets
    responses: Sets


@dataclass(frozen=True)
class Recommendations:
    """What each method recommends for each new case."""

    ours: Lists
    of_neighbours: Lists
    most_popular: Lists


def run(data: Path) -> Figures:
    figures = _measure_medicines(data / "graph")
    figures.update(_measure_asrs_results(data / "cases" / "asrs"))
    return rounded(figures, 4)


def _measure_medicines(folder: Path) -> Figures:
    stays = rows_of(folder / "eicu_stays.csv")
    past = _eicu_cases([stay for stay in stays if stay["split"] == "train"])
    new = _eicu_cases([stay for stay in stays if stay["split"] == "test"])
    interacting = [(row["a"], row["b"]) for row in rows_of(folder / "interacting_pairs.csv")]

    recommended = _recommend(past, new.features, top=10, conflicts=interacting)
    lists_by_prefix = {
        "": recommended.ours,
        "neighbour_": recommended.of_neighbours,
        "popular_": recommended.most_popular,
    }
    figures = {}
    for prefix, lists in lists_by_prefix.items():
        figures[f"{prefix}recall_at_10"] = _recall(lists, new.responses)
        figures[f"{prefix}interacting_share"] = _interacting_share(lists, interacting)
    return figures


def _eicu_cases(stays: list[Row]) -> Cases:
    return Cases(
        features=[_diagnoses_with_ancestors(stay) for stay in stays],
        responses=[set(stay["medicines"].split(";")) for stay in stays],
    )


def _diagnoses_with_ancestors(stay: Row) -> set[str]:
    """A diagnosis is written as its path from the top, like "renal|electrolytes|hypokalemia"."""
    diagnoses = set()
    for path in stay["diagnoses"].split(";"):
        steps = path.split("|")
        for depth in range(1, len(steps) + 1):
            diagnoses.add("|".join(steps[:depth]))
    return diagnoses


def _measure_asrs_results(folder: Path) -> Figures:
    past = _asrs_cases(folder / "past.csv")
    new = _asrs_cases(folder / "answers.csv")
    recommended = _recommend(past, new.features, top=3)
    return {
        "asrs_recall_at_3": _recall(recommended.ours, new.responses),
        "asrs_neighbour_recall_at_3": _recall(recommended.of_neighbours, new.responses),
        "asrs_popular_recall_at_3": _recall(recommended.most_popular, new.responses),
    }


def _asrs_cases(path: Path) -> Cases:
    reports = [report for report in labels_of(path).values() if report["Result"]]
    return Cases(
        features=[report["Anomaly"] for report in reports],
        responses=[report["Result"] for report in reports],
    )


def _recommend(
    past: Cases, new_features: Sets, top: int, conflicts: Collection[tuple[str, str]] = ()
) -> Recommendations:
    feature_names = sorted(set().union(*past.features))
    response_names = sorted(set().union(*past.responses))
    past_cases = _matrix(past.features, feature_names)
    new_cases = _matrix(new_features, feature_names)
    past_responses = _matrix(past.responses, response_names)

    # Neither data set says anything about the responses themselves.
    response_features = csr_array((len(response_names), len(feature_names)))
    embedding = Embedding.train(past_cases, response_features, past_responses)
    log_odds = embedding.log_odds(new_cases, response_features)

    numbered_conflicts = []
    for first, second in conflicts:
        if first in response_names and second in response_names:
            numbered_conflicts.append((response_names.index(first), response_names.index(second)))

    cosines = unit(new_cases.toarray()) @ unit(past_cases.toarray()).T
    neighbours = np.argsort(-cosines, kind="stable")[:, :NEIGHBOURS]

    def named(numbers: Sequence[int]) -> list[str]:
        return [response_names[number] for number in numbers]

    most_popular = named(choose(_log_odds_of(past_responses), top, numbered_conflicts))
    scores_of_neighbours = [_log_odds_of(past_responses[rows]) for rows in neighbours]
    return Recommendations(
        ours=[named(choose(scores, top, numbered_conflicts)) for scores in log_odds],
        of_neighbours=[named(choose(scores, top, numbered_conflicts)) for scores in scores_of_neighbours],
        most_popular=[most_popular] * len(new_features),
    )


def _log_odds_of(responses: csr_array) -> NDArray[np.float64]:
    """Of each response among these cases, so that a conflict costs a baseline what it costs ours."""
    return np.asarray(logit((responses.sum(axis=0) + 0.5) / (responses.shape[0] + 1)))


def _matrix(sets: Sets, column_names: list[str]) -> csr_array:
    rows = []
    for members in sets:
        rows.append([name in members for name in column_names])
    return csr_array(np.array(rows, np.float32))


def _recall(lists: Lists, truth: Sets) -> float:
    shares = []
    for recommended, true in zip(lists, truth, strict=True):
        shares.append(len(set(recommended) & set(true)) / len(true))
    return fmean(shares)


def _interacting_share(lists: Lists, interacting: Collection[tuple[str, str]]) -> float:
    """Of all the pairs that are recommended together, the share that interact."""
    in_either_order = {frozenset(pair) for pair in interacting}
    interacts = []
    for recommended in lists:
        for pair in combinations(recommended, 2):
            interacts.append(frozenset(pair) in in_either_order)
    return fmean(interacts)
