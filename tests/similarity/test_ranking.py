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
FALL = {"Safety target": ["ST13"]}
INSULIN = {"Safety target": ["ST19"]}
PROBABLY_A_FALL = {"Safety target": {"ST13": 0.6}}


def found(cases, query, **options):
    return [match.case for match in CaseBase.of(STARTER, cases).search(query, **options).top()]


def test_the_first_two_reports_match():
    (match,) = CaseBase.of(STARTER, [FALL]).search(FALL).top()
    assert match.score == 1
    assert match.close is True


def test_sharing_only_a_ward_is_no_match():
    assert found([INSULIN | WARD], FALL | WARD) == []


def test_a_query_with_only_a_ward_finds_nothing():
    assert found([INSULIN | WARD], WARD) == []


def test_the_ward_orders_real_matches():
    assert found([FALL | WARD, FALL], FALL | WARD) == [0, 1]


def test_the_ward_does_not_lift_a_distant_match_over_the_same_event_elsewhere():
    distant_on_the_ward = {"Safety target": ["ST11"]} | WARD
    unrelated = [{"Safety target": [code]} for code in ("ST02", "ST13", "ST27")]
    assert found([INSULIN, distant_on_the_ward, *unrelated], INSULIN | WARD)[:2] == [0, 1]


def test_axes_chosen_by_name_decide_alone():
    assert found([INSULIN | WARD], FALL | WARD, axes=["Clinical area"]) == [0]


def test_a_shared_common_ancestor_is_only_a_distant_match():
    cases = CaseBase.of(STARTER, [{"Safety target": [code]} for code in ("ST02", "ST03", "ST05", "ST13")])
    assert [match.close for match in cases.search(INSULIN).top()] == [False] * 3


def test_what_went_wrong_outweighs_all_the_other_axes_together():
    all_else = {"Contributing factors": ["CF30"], "Error type": ["ET09"]} | WARD
    another_kind_of_fall = {"Safety target": ["ST14"]} | all_else
    unrelated = [{"Safety target": [code]} for code in ("ST02", "ST27")]
    assert found([FALL, another_kind_of_fall, *unrelated], FALL | all_else)[:2] == [0, 1]


def test_a_guessed_judgement_on_a_case_earns_no_score():
    guessed = Case(FALL, suggested={"Error type": {"ET09": 0.9}})
    (match,) = CaseBase.of(STARTER, [guessed]).search(FALL | {"Error type": ["ET09"]}).top()
    assert match.axes["Error type"] == 0


def test_a_guessed_judgement_in_the_query_is_not_compared():
    query = Case(FALL, suggested={"Error type": {"ET09": 0.9}})
    (match,) = CaseBase.of(STARTER, [FALL | {"Error type": ["ET09"]}]).search(query).top()
    assert list(match.axes) == ["Safety target"]


def test_an_unsure_term_is_close_only_with_help_from_the_narrative():
    def text_of(words):
        return Text(np.array(words, np.uint32), vector=np.zeros(0, np.int8))

    cases = [Case(FALL, text=text_of([1, 2, 9])), Case(FALL, text=text_of([7, 8, 9]))]
    query = Case(suggested={"Safety target": {"ST13": 0.5}}, text=text_of([1, 2, 3, 4, 5, 6]))
    assert [match.close for match in CaseBase.of(STARTER, cases).search(query).top()] == [True, False]


def test_the_mask_applies_before_the_top_is_cut():
    search = CaseBase.of(STARTER, [FALL] * 30).search(FALL)
    assert [match.case for match in search.top(2, np.arange(30) < 5)] == [4, 3]


def test_the_readme_example_runs_in_ten_lines_without_django():
    example = re.search(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)[1]
    code = example + "import sys; assert 'django' not in sys.modules"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert len(example.splitlines()) <= 10
    assert printed.startswith("0 ")


def random_codes(random, axis):
    return random.choice(list(STARTER[axis].terms)[:20], random.integers(0, 3), replace=False).tolist()


def random_case(random):
    words = np.unique(random.integers(0, 60, 12)).astype(np.uint32)
    embedded = Text(words, vector=random.integers(-9, 99, 8).astype(np.int8))
    not_embedded = Text(words, vector=np.zeros(0, np.int8))

    tags = {}
    for axis in ("Safety target", "Contributing factors", "Clinical area"):
        tags[axis] = random_codes(random, axis)
    suggested = {}
    for axis in ("Safety target", "Error type"):
        suggested[axis] = {code: random.uniform(0.1, 0.99) for code in random_codes(random, axis)}
    return Case(tags, suggested, text=random.choice([embedded, embedded, not_embedded, None]))


@pytest.mark.parametrize("measure", Measure)
def test_passing_over_cases_never_changes_the_top(measure, monkeypatch):
    monkeypatch.setattr("similarity.ranking._FIRST_BLOCK", 16)
    monkeypatch.setattr("similarity.ranking._LARGEST_BLOCK", 64)
    random = np.random.default_rng(0)
    cases = CaseBase.of(STARTER, [random_case(random) for _ in range(800)])
    for _ in range(25):
        weights = {axis: random.uniform(0.1, 5) for axis in [*STARTER, NARRATIVE]}
        search = cases.search(random_case(random), measure=measure, weights=weights)
        allowed = random.random(800) < 0.8
        scores = search.scores(np.arange(800)) * allowed
        assert 0 <= scores.min() <= scores.max() <= 1
        best_then_newest = np.lexsort((-np.arange(800), -scores))
        expected = [row for row in best_then_newest[:5] if scores[row]]
        assert [match.case for match in search.top(5, allowed)] == expected


@pytest.mark.parametrize("measure", Measure)
def test_passing_over_cases_never_loses_a_close_one(measure, monkeypatch):
    monkeypatch.setattr("similarity.ranking._LARGEST_BLOCK", 64)
    random = np.random.default_rng(0)
    cases = CaseBase.of(STARTER, [random_case(random) for _ in range(300)])
    found = 0
    for axes in [(), (), (NARRATIVE,), ("Safety target", "Clinical area")] * 6:
        search = cases.search(random_case(random), measure=measure, axes=axes)
        allowed = random.random(300) < 0.8
        matches = search.matches(np.flatnonzero(allowed)) if search.axes else []
        expected = [match.case for match in matches if match.close]
        assert search.close_rows(allowed).tolist() == expected
        found += len(expected)
    assert found


@pytest.fixture
def with_suggestions():
    """A confirmed fall, a suggested one, and an insulin event on which a fall was also suggested."""
    return CaseBase.of(STARTER, [FALL, Case(suggested=PROBABLY_A_FALL), Case(INSULIN, PROBABLY_A_FALL)])


@pytest.mark.parametrize("measure", Measure)
def test_a_suggestion_counts_at_its_confidence_and_only_on_an_untagged_axis(with_suggestions, measure):
    search = with_suggestions.search(FALL, measure=measure)
    assert search.scores(np.arange(3)) == pytest.approx([1, 0.6, 0])


@pytest.mark.parametrize("measure", Measure)
def test_a_suggestion_in_the_query_counts_at_its_confidence_too(with_suggestions, measure):
    search = with_suggestions.search(Case(suggested=PROBABLY_A_FALL), measure=measure)
    assert search.scores(np.arange(3)) == pytest.approx([0.6, 0.36, 0])


@pytest.mark.parametrize("measure", Measure)
def test_the_papers_method_ignores_suggestions(with_suggestions, measure):
    search = with_suggestions.search(FALL, measure=measure, terms_only=True)
    assert search.scores(np.arange(3)).tolist() == [1, 0, 0]


def test_a_suggestion_is_not_counted_as_a_tagged_case(with_suggestions):
    assert with_suggestions.scorer.counts.per_axis[0] == 2
