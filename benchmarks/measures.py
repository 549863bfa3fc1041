"""`ic-best-match` beside hpo3's, on the same pairs, on one thread each."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.harness.figures import Figures
from ontology import Axis, Term
from similarity import CaseBase, Measure

QUERIES = 10
ROUNDS = 3

# Given an entity's number, a scorer returns its similarity to every entity.
Scorer = Callable[[int], object]


@dataclass(frozen=True)
class TimedScores:
    scores: np.ndarray
    pairs_per_second: float


def read_peers_data(folder: Path) -> tuple[Axis, dict[str, list[str]]]:
    """The ontology, and the codes of each entity that is annotated with it."""
    _header, *stanzas = (folder / "hp.obo").read_text().split("[Term]")
    terms = []
    for stanza in stanzas:
        code = re.findall(r"id: (\S+)", stanza)[0]
        parents = re.findall(r"is_a: (\S+)", stanza)
        terms.append(Term(code, code, tuple(parents)))

    codes_by_entity = {}
    for line in (folder / "entities.tsv").read_text().splitlines():
        entity, *codes = line.split()
        codes_by_entity[entity] = codes
    return Axis("HP", terms), codes_by_entity


def run(data: Path) -> Figures:
    folder = data / "measures"
    axis, codes_by_entity = read_peers_data(folder)
    entities = list(codes_by_entity.values())
    hpo3_scorer = _hpo3_scorer(folder, entities)
    our_scorer = _our_scorer(axis, entities)

    # The first call compiles our code, or loads it compiled.
    our_scorer(0)
    ours = _time(our_scorer)
    hpo3s = _time(hpo3_scorer)
    return {
        "pairs_per_second": round(ours.pairs_per_second),
        "hpo3_pairs_per_second": round(hpo3s.pairs_per_second),
        "times_hpo3": round(ours.pairs_per_second / hpo3s.pairs_per_second, 1),
        "largest_difference": float(np.abs(ours.scores - hpo3s.scores).max()),
    }


def _our_scorer(axis: Axis, entities: list[list[str]]) -> Scorer:
    cases = CaseBase.of({"HP": axis}, [{"HP": codes} for codes in entities])
    every_row = np.arange(len(entities))

    def score(query: int) -> object:
        return cases.search({"HP": entities[query]}, measure=Measure.IC_BEST_MATCH).scores(every_row)

    return score


def _hpo3_scorer(folder: Path, entities: list[list[str]]) -> Scorer:
    try:
        from pyhpo import HPOSet, Ontology
    except ImportError:
        raise SystemExit('This needs hpo3: pip install ".[benchmarks]"') from None
    Ontology(str(folder))
    term_sets = [HPOSet.from_queries(codes) for codes in entities]

    def score(query: int) -> object:
        return [
            term_sets[query].similarity(term_set, kind="omim", method="lin", combine="funSimAvg")
            for term_set in term_sets
        ]

    return score


def _time(scorer: Scorer) -> TimedScores:
    """The speed is that of the fastest round."""
    seconds = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        rows = [scorer(query) for query in range(QUERIES)]
        seconds.append(time.perf_counter() - start)
    scores = np.array(rows)
    return TimedScores(scores, pairs_per_second=scores.size / min(seconds))
