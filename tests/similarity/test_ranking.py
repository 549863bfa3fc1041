import re
import subprocess
import sys

import numpy as np

from ontology import starter_taxonomy
from similarity import CaseBase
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
