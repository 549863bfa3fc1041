import json
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import pytest
from scipy.sparse import csr_array

from ontology import Axis, Term
from patterns.explanations import candidates, explain, score_terms, specificities, step_down
from similarity.space import TermSpace
from tests.support import reference_data

# Each term is a letter. "a" is under "p", and the others stand alone.
LETTERS = "pabcdefgh"
LONE_TERMS = [Term(letter, letter) for letter in "bcdefgh"]
SPACE = TermSpace({"A": Axis("A", [Term("p", "p"), Term("a", "a", ("p",)), *LONE_TERMS])})


def term_matrix(space, cases):
    rows = space.rows({"A": dict.fromkeys(codes, 1)} for codes in cases)
    return space.counts_under(rows, np.arange(len(cases)))


@dataclass
class KlarigiExample:
    """Klarigi's own example, with its results for each diagnosis."""

    codes: list
    holds: csr_array
    specificity: np.ndarray
    diagnoses: np.ndarray
    results: dict


def read_table(path):
    return [line.split("\t") for line in path.read_text().splitlines()]


@pytest.fixture(scope="module")
def klarigi():
    folder = reference_data("explanations")
    parents = defaultdict(list)
    for child, parent in read_table(folder / "hpo_2018-12-21_edges_subset.tsv")[1:]:
        parents[child].append(parent)
        parents.setdefault(parent, [])
    codes = list(parents)
    space = TermSpace({"A": Axis("A", [Term(code, code, tuple(parents[code])) for code in codes])})
    patients = read_table(folder / "patient_omim_map.txt")
    specificity_by_code = dict(read_table(folder / "specificity.tsv"))
    return KlarigiExample(
        codes=codes,
        holds=term_matrix(space, [terms.split(";") for _, terms, _ in patients]),
        specificity=np.array([float(specificity_by_code.get(code, 0)) for code in codes]),
        diagnoses=np.array([diagnosis for _, _, diagnosis in patients]),
        results=json.loads((folder / "golden_head_toy.json").read_text())["groups"],
    )


def test_the_candidates_and_their_scores_match_klarigi(klarigi):
    for diagnosis, theirs in klarigi.results.items():
        scores = score_terms(klarigi.holds, klarigi.diagnoses == diagnosis)
        columns = np.flatnonzero(candidates(scores, klarigi.specificity))
        our_codes = {klarigi.codes[column] for column in columns}
        assert our_codes == {candidate["term"] for candidate in theirs["candidates"]}
        for candidate in theirs["candidates"]:
            column = klarigi.codes.index(candidate["term"])
            assert scores.inclusivity[column] == pytest.approx(candidate["inclusion"])
            assert scores.exclusion[column] == pytest.approx(candidate["exclusion"])
            assert scores.r[column] == pytest.approx(candidate["r"])


def test_the_search_matches_klarigi(klarigi):
    for diagnosis, theirs in klarigi.results.items():
        found = step_down(klarigi.holds, klarigi.diagnoses == diagnosis, klarigi.specificity)
        assert sorted(klarigi.codes[column] for (column,) in found.clauses) == sorted(theirs["explanation"])
        assert 100 * found.inclusivity == pytest.approx(theirs["overall_inclusion_pct"])


def explained(members, outsiders):
    group = np.arange(len(members) + len(outsiders)) < len(members)
    holds = term_matrix(SPACE, members + outsiders)
    return explain(holds, group, SPACE.ancestors, specificities(SPACE.ancestors, SPACE.axis_of))


def clauses_as_letters(explanation):
    clauses = set()
    for columns in explanation.clauses:
        clauses.add("".join(sorted(LETTERS[column] for column in columns)))
    return clauses


def test_no_ancestor_is_said_twice():
    found = explained(members=["a"] * 10 + ["b"] * 10, outsiders=["c"] * 100)
    assert clauses_as_letters(found) == {"a", "b"}


def test_a_pair_is_used_where_each_term_alone_matches_many_outsiders():
    found = explained(members=["ab"] * 14 + ["c"] * 3, outsiders=["a", "b", "c"] * 100)
    assert clauses_as_letters(found) == {"ab"}
    assert found.members == 14
    assert found.exclusivity == 1
    assert found.is_significant is True


def test_random_groups_are_seldom_said_to_stand_out():
    random = np.random.default_rng(0)
    no_hierarchy = csr_array(np.eye(60))
    group = np.arange(300) < 30
    times_significant = 0
    for _ in range(60):
        holds = csr_array(random.random((300, 60)) < 0.1)
        times_significant += explain(holds, group, no_hierarchy, np.ones(60)).is_significant
    assert times_significant <= 4
