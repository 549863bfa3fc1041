import csv
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.measures import read_peers_data
from ontology import Axis, Term
from similarity import CaseBase, Measure
from tests.similarity.reference import PlainMeasures
from tests.support import reference_data

CODES = "abcdefg"


@st.composite
def axes(draw, name):
    terms = [Term(CODES[0], CODES[0])]
    for position, code in enumerate(CODES[1:], start=1):
        earlier = st.sampled_from(CODES[:position])
        parents = draw(st.sets(earlier, max_size=2))
        is_replaced = draw(st.integers(0, 5)) == 0
        replacement = draw(earlier) if is_replaced else ""
        terms.append(Term(code, code, tuple(sorted(parents)), replaced_by=replacement))
    return Axis(name, terms)


tags = st.fixed_dictionaries({name: st.sets(st.sampled_from(CODES), max_size=3) for name in "XY"})


def plain_scores_by_axis(measure, taxonomy, cases, query):
    """For the position of each case that scores at all, its score on each of the query's axes."""
    expected = {}
    for position, case in enumerate(cases):
        scores = {}
        for name, axis in taxonomy.items():
            if query[name]:
                measures = PlainMeasures(axis, [counted[name] for counted in cases])
                scores[name] = measures.score(measure, query[name], case[name])
        if any(scores.values()):
            expected[position] = scores
    return expected


def weighted_mean(scores, weights):
    return fmean(scores.values(), [weights[name] for name in scores])


@pytest.mark.parametrize("measure", Measure)
@given(x=axes("X"), y=axes("Y"), cases=st.lists(tags, max_size=6), query=tags, weight=st.floats(0.1, 10))
def test_ranking_agrees_with_the_plain_definitions(measure, x, y, cases, query, weight):
    taxonomy = {"X": x, "Y": y}
    weights = {"X": weight, "Y": 1}
    expected = plain_scores_by_axis(measure, taxonomy, cases, query)

    matches = CaseBase.of(taxonomy, cases).search(query, measure=measure, weights=weights).top(10)

    assert {match.case for match in matches} == set(expected)
    assert matches == sorted(matches, key=lambda match: (-match.score, -match.case))
    for match in matches:
        assert match.score == pytest.approx(weighted_mean(expected[match.case], weights), abs=1e-6)
        assert match.axes == pytest.approx(expected[match.case], abs=1e-6)


@pytest.mark.parametrize(
    ("measure", "column"),
    [("ic-best-match", "pyhpo_lin_funSimAvg"), ("nto", "fss_NTO"), ("vs", "fss_cosine")],
)
def test_values_agree_with_pyhpo_and_fastsemsim(measure, column):
    folder = reference_data("measures")
    axis, entities = read_peers_data(folder)
    position = {key: number for number, key in enumerate(entities)}
    cases = CaseBase.of({"HP": axis}, [{"HP": codes} for codes in entities.values()])
    pairs = list(csv.DictReader((folder / "golden_pairs.tsv").read_text().splitlines(), delimiter="\t"))

    ours = []
    for pair in pairs:
        search = cases.search({"HP": entities[pair["a"]]}, measure=measure)
        (match,) = search.matches(np.array([position[pair["b"]]]))
        ours.append(match.score)

    assert len(pairs) > 100
    assert ours == pytest.approx([float(pair[column]) for pair in pairs], abs=1e-6)
