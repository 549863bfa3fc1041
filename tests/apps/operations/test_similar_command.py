"""`pse similar` ranks the stored events for each row of a file."""

import json

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import Event
from tests.apps.operations.past_reports import PAST


def test_similar_ranks_each_row_and_stores_nothing(pse, units):
    pse("import_reports", PAST)
    queries = "id,narrative,Safety target,Clinical area\nq1,,Fall from bed,CA10\nq2,,ST19,\n"
    first, second = map(json.loads, pse("similar", queries, "--measure", "nto", "--terms-only").splitlines())
    assert first["matches"] == [
        {"id": "17", "score": 1.0, "axes": {"Safety target": 1.0, "Clinical area": 1.0}},
        {"id": "19", "score": 0.25, "axes": {"Safety target": 0.5, "Clinical area": 0.0}},
    ]
    assert second == {"id": "q2", "matches": []}
    limited = json.loads(pse("similar", queries, "--axis", "safety target", "--top", "1").splitlines()[0])
    assert [list(match["axes"]) for match in limited["matches"]] == [["Safety target"]]
    with pytest.raises(CommandError, match="There is no axis “Colour”"):
        pse("similar", queries, "--axis", "Colour")
    assert Event.objects.count() == 3
