import re
import subprocess
import sys

import numpy as np
import pytest

from ontology import starter_taxonomy
from similarity import NARRATIVE, Case, CaseBase, Measure
from similarity.texts import Text
from tests.support import ROOT

STARTER = starter_taxonomy()
WARD = {"Clinical area": ["CA10"], "Setting of care": ["SC01"]}
FALL, INSULIN = {"Safety target": ["ST13"]}, {"Safety target": ["ST19"]}


def found(cases, query, **options):
    return [match.case for match in CaseBase.of(STARTER, cases).search(query, **options).top()]


def test_the_first_two_reports_match():
    (match,) = CaseBase.of(STARTER, [FALL]).search(FALL).top()
    assert (match.score, match.close) == (1, True)


def test_sharing_only_a_ward_is_no_match():
    assert found([INSULIN | WARD], FALL | WARD) == []
    assert found([INSULIN | WARD], WARD) == []


def test_the_ward_orders_real_matches():
    assert found([FALL | WARD, FALL], FALL | WARD) == [0, 1]


def test_the_ward_does_not_lift_a_distant_match_over_the_same_event_elsewhere():
    others = [{"Safety target": [code]} for code in ("ST02", "ST13", "ST27")]
    assert found([INSULIN, {"Safety target": ["ST11"]} | WARD, *others], INSULIN | WARD)[:2] == [0, 1]


def test_axes_chosen_by_name_decide_alone():
    assert found([INSULIN | WARD], FALL | WARD, axes=["Clinical area"]) == [0]


def test_a_shared_common_ancestor_is_only_a_distant_match():
    cases = CaseBase.of(STARTER, [{"Safety target": [code]} for code in ("ST02", "ST03", "ST05", "ST13")])
    assert [match.close for match in cases.search(INSULIN).top()] == [False] * 3


def test_the_mask_applies_before_the_top_is_cut():
    search = CaseBase.of(STARTER, [FALL] * 30).search(FALL)
    assert [match.case for match in search.top(2, np.arange(30) < 5)] == [4, 3]


def test_the_readme_example_runs_in_ten_lines_without_django():
    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    code = example + "import sys; assert 'django' not in sys.modules"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert len(example.splitlines()) <= 10
    assert printed.startswith("0 ")


def random_case(random):
    def some(axis):
        return random.choice(list(STARTER[axis].terms)[:20], random.integers(0, 3), replace=False).tolist()

    text = Text(
        np.unique(random.integers(0, 60, 12)).astype(np.uint32), random.integers(-9, 99, 8).astype(np.int8)
    )
    return Case(
        {axis: some(axis) for axis in ("Safety target", "Contributing factors", "Clinical area")},
        {
            axis: {code: random.uniform(0.1, 0.99) for code in some(axis)}
            for axis in ("Safety target", "Error type")
        },
        random.choice([text, text, Text(text.words, np.zeros(0, np.int8)), None]),
    )


@pytest.mark.parametrize("measure", Measure)
def test_passing_over_cases_never_changes_the_top(measure, monkeypatch):
    monkeypatch.setattr("similarity.ranking._FIRST_BLOCK", 16)
    monkeypatch.setattr("similarity.ranking._LARGEST_BLOCK", 64)
    random = np.random.default_rng(0)
    cases = CaseBase.of(STARTER, [random_case(random) for _ in range(800)])
    for _ in range(25):
        weights = {axis: random.uniform(0.1, 5) for axis in [*STARTER, NARRATIVE]}
        search, allowed = (
            cases.search(random_case(random), measure=measure, weights=weights),
            random.random(800) < 0.8,
        )
        scores = search.scores(np.arange(800)) * allowed
        assert 0 <= scores.min() <= scores.max() <= 1
        expected = [row for row in np.lexsort((-np.arange(800), -scores))[:5] if scores[row]]
        assert [match.case for match in search.top(5, allowed)] == expected


@pytest.mark.parametrize("measure", Measure)
def test_a_suggestion_counts_at_its_confidence_on_both_sides_and_only_on_an_untagged_axis(measure):
    guess = {"Safety target": {"ST13": 0.6}}
    cases = CaseBase.of(STARTER, [FALL, Case(suggested=guess), Case(INSULIN, guess)])
    assert cases.search(FALL, measure=measure).scores(np.arange(3)) == pytest.approx([1, 0.6, 0])
    assert cases.search(Case(suggested=guess), measure=measure).scores(np.arange(3)) == pytest.approx(
        [0.6, 0.36, 0]
    )
    assert cases.search(FALL, measure=measure, terms_only=True).scores(np.arange(3)).tolist() == [1, 0, 0]
    assert cases.scorer.counts.per_axis[0] == 2
