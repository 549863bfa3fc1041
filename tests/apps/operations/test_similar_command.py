"""`pse similar` ranks the stored events for each row of a file."""

import json

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import Event
from tests.apps.operations.past_reports import PAST

QUERIES = "id,narrative,Safety target,Clinical area\nq1,,Fall from bed,CA10\nq2,,ST19,\n"


@pytest.fixture
def similar(pse, units):
    pse("import_reports", PAST)

    def run(*arguments):
        lines = pse("similar", QUERIES, *arguments).splitlines()
        return [json.loads(line) for line in lines]

    return run


def test_each_row_gets_its_ranked_matches(similar):
    first, second = similar("--measure", "nto", "--terms-only")
    assert first["matches"] == [
        {"id": "17", "score": 1.0, "close": True, "axes": {"Safety target": 1.0, "Clinical area": 1.0}},
        {"id": "19", "score": 0.25, "close": True, "axes": {"Safety target": 0.5, "Clinical area": 0.0}},
    ]
    assert second == {"id": "q2", "matches": []}


def test_the_axes_and_the_number_of_matches_can_be_limited(similar):
    limited = similar("--axis", "safety target", "--top", "1")[0]
    assert [list(match["axes"]) for match in limited["matches"]] == [["Safety target"]]


def test_no_row_is_stored(similar):
    similar()
    assert Event.objects.count() == 3


def test_an_unknown_axis_is_refused(pse, term):
    with pytest.raises(CommandError, match="There is no axis “Colour”"):
        pse("similar", QUERIES, "--axis", "Colour")


@pytest.mark.parametrize("command", ["similar", "suggest"])
def test_a_top_of_zero_is_refused(pse, command):
    with pytest.raises(CommandError, match="--top must be from 1"):
        pse(command, QUERIES, "--top", "0")
