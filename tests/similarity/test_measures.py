import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.measures import read_peers_data
from ontology import Axis, Term
from similarity import CaseBase, Measure
from tests.similarity.reference import reference_score
from tests.support import reference_data

CODES = "abcdefg"


@st.composite
def axes(draw, name):
    terms = []
    for position, code in enumerate(CODES):
        earlier = st.sampled_from(CODES[:position]) if position else st.nothing()
        parents = tuple(draw(st.sets(earlier, max_size=2 if position else 0)))
        replacement = draw(earlier) if position and draw(st.integers(0, 5)) == 0 else ""
        terms.append(Term(code, code, tuple(sorted(parents)), replaced_by=replacement))
    return Axis(name, terms)


tags = st.fixed_dictionaries({name: st.sets(st.sampled_from(CODES), max_size=3) for name in "XY"})


@pytest.mark.parametrize("measure", Measure)
@given(x=axes("X"), y=axes("Y"), cases=st.lists(tags, max_size=6), query=tags, weight=st.floats(0.1, 10))
def test_ranking_agrees_with_the_plain_definitions(measure, x, y, cases, query, weight):
    taxonomy, weights = {"X": x, "Y": y}, {"X": weight, "Y": 1}
    asked = [name for name in taxonomy if query[name]]
    expected = {}
    for position, case in enumerate(cases):
        scores = {
            name: reference_score(measure, taxonomy[name], [c[name] for c in cases], query[name], case[name])
            for name in asked
        }
        if any(scores.values()):
            expected[position] = (
                sum(weights[n] * scores[n] for n in asked) / sum(weights[n] for n in asked),
                scores,
            )

    matches = CaseBase.of(taxonomy, cases).search(query, measure=measure, weights=weights).top(10)

    assert {match.case for match in matches} == set(expected)
    assert matches == sorted(matches, key=lambda match: (-match.score, -match.case))
    for match in matches:
        assert match.score == pytest.approx(expected[match.case][0], abs=1e-6)
        assert match.axes == pytest.approx(expected[match.case][1], abs=1e-6)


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

    ours = [
        cases.search({"HP": entities[pair["a"]]}, measure=measure)
        .matches(np.array([position[pair["b"]]]))[0]
        .score
        for pair in pairs
    ]

    assert len(pairs) > 100
    assert ours == pytest.approx([float(pair[column]) for pair in pairs], abs=1e-6)
