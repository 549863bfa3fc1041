import json
from collections import defaultdict

import numpy as np
import pytest
from scipy.sparse import csr_array

from ontology import Axis, Term
from patterns.explanations import candidates, explain, score_terms, specificities, step_down
from similarity.space import TermSpace
from tests.support import reference_data


def counts_under(space, cases):
    return space.counts_under(
        space.rows({"A": dict.fromkeys(case, 1)} for case in cases), np.arange(len(cases))
    )


def test_scores_and_search_match_klarigi():
    folder = reference_data("explanations")

    def lines(name):
        return [line.split("\t") for line in (folder / name).read_text().splitlines()]

    parents = defaultdict(list)
    for child, parent in lines("hpo_2018-12-21_edges_subset.tsv")[1:]:
        parents[child].append(parent)
        parents.setdefault(parent, [])
    codes, patients = list(parents), lines("patient_omim_map.txt")
    space = TermSpace({"A": Axis("A", [Term(code, code, tuple(parents[code])) for code in codes])})
    holds, given = (
        counts_under(space, [terms.split(";") for _, terms, _ in patients]),
        dict(lines("specificity.tsv")),
    )
    specificity = np.array([float(given.get(code, 0)) for code in codes])
    for name, golden in json.loads((folder / "golden_head_toy.json").read_text())["groups"].items():
        group = np.array([row[2] == name for row in patients])
        scores = score_terms(holds, group)
        ours = np.flatnonzero(candidates(scores, specificity))
        assert {codes[n] for n in ours} == {each["term"] for each in golden["candidates"]}
        for each in golden["candidates"]:
            n = codes.index(each["term"])
            assert (scores.inclusivity[n], scores.exclusion[n], scores.r[n]) == pytest.approx(
                (each["inclusion"], each["exclusion"], each["r"])
            )
        found = step_down(holds, group, specificity)
        assert sorted(codes[n] for (n,) in found.clauses) == sorted(golden["explanation"])
        assert 100 * found.inclusivity == pytest.approx(golden["overall_inclusion_pct"])


SPACE = TermSpace(
    {"A": Axis("A", [Term("p", "p"), Term("a", "a", ("p",)), *(Term(c, c) for c in "bcdefgh")])}
)


def explained(members, outsiders):
    group = np.arange(len(members) + len(outsiders)) < len(members)
    holds = counts_under(SPACE, members + outsiders)
    found = explain(holds, group, SPACE.ancestors, specificities(SPACE.ancestors, SPACE.axis_of))
    return found, {"".join(sorted("pabcdefgh"[n] for n in clause)) for clause in found.clauses}


def test_no_ancestor_is_said_twice():
    assert explained(["a"] * 10 + ["b"] * 10, ["c"] * 100)[1] == {"a", "b"}


def test_a_pair_is_used_where_each_term_alone_matches_many_outsiders():
    found, clauses = explained(["ab"] * 14 + ["c"] * 3, ["a", "b", "c"] * 100)
    assert (clauses, found.members, found.exclusivity, found.is_significant) == ({"ab"}, 14, 1, True)


def test_random_groups_are_seldom_said_to_stand_out():
    random, flat = np.random.default_rng(0), csr_array(np.eye(60))
    said = [
        explain(
            csr_array(random.random((300, 60)) < 0.1), np.arange(300) < 30, flat, np.ones(60)
        ).is_significant
        for _ in range(60)
    ]
    assert sum(said) <= 4
