"""The wordings are model-written, as a board member, a nurse and a safety officer might put them."""

import csv
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.utils import timezone

from narrative.dictionary import starter_entries
from pse_reporting.accounts.models import Unit
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.insights.questions.parsing import parse_question
from pse_reporting.taxonomy.dictionary import save_entries

OTHER_UNITS = [
    "Acute medical unit",
    "Cedar ward",
    "Children's ward",
    "Elm ward",
    "Emergency department",
    "Hazel ward",
    "Intensive care",
    "Maternity",
    "Theatres",
    "Willow ward",
]
WORDINGS = list(csv.reader((Path(__file__).parent / "wordings.tsv").read_text().splitlines(), "excel-tab"))


@pytest.fixture
def reading_of(cast, units, monkeypatch):
    """How a wording is read on 31 December 2026, or else the words that are not understood."""
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 12, 31, 12, tzinfo=UTC))
    save_entries(curator=OPERATOR, entries=starter_entries())
    Unit.objects.bulk_create(Unit(site=units.alder.site, name=name) for name in OTHER_UNITS)

    def read(wording):
        parsed = parse_question(wording, cast.officer)
        if parsed.unused:
            return ["not understood", "; ".join(parsed.unused)]
        question = parsed.question
        asks = f"by {question.by}" if question.by else question.asks
        selections = [selection for selection in (question.selection, question.other) if selection]
        return [asks, *(selection.sentence() for selection in selections)]

    return read


def test_each_wording_is_read_rightly_or_says_what_was_not_understood(reading_of):
    expected = {wording: reading for wording, *reading in WORDINGS}
    assert {wording: reading_of(wording) for wording in expected} == expected
