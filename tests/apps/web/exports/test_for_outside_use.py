"""The export for outside use holds only what an officer has read, and nothing that places an event."""

import csv
import io
from datetime import date

import pytest

from pse_reporting.audit.models import Entry

PAGE = "/events/export/outside/"


@pytest.fixture
def download(cast, browser):
    def rows_for(*events, more=""):
        response = browser(cast.officer).post(PAGE, {"event": [event.pk for event in events], "more": more})
        return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))

    return rows_for


def test_an_event_leaves_without_its_reference_day_or_unit(file, download):
    event = file("ST13", narrative="She fell.", occurred_on=date(2024, 3, 31), kind="incident", harm="mild")
    assert download(event) == [
        {
            "year": "2024",
            "kind": "incident",
            "harm": "mild",
            "terms": "Fall from bed",
            "narrative": "She fell.",
        }
    ]


def test_another_sites_event_cannot_be_asked_for(units, file, download):
    assert download(file(unit=units.larch)) == []


def test_the_longest_missed_phrase_is_replaced_first_and_only_as_whole_words(file, download):
    (row,) = download(file(narrative="She told ann lee of the planning."), more="ann\n\n Ann Lee ")
    assert row["narrative"] == "She told [removed] of the planning."


def test_the_export_is_written_to_the_audit_log(file, download):
    download(file())
    assert Entry.objects.filter(verb="reports.exported").count() == 1
