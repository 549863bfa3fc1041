"""The worker makes a reading of any text, and makes it again when its sources change."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from narrative.dictionary import starter_entries
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Report
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.taxonomy.dictionary import save_entries
from tests.apps.matching.helpers import found_by


@pytest.fixture
def ward(cast):
    """The cast, in a hospital that has the starter dictionary."""
    save_entries(curator=OPERATOR, entries=starter_entries())
    return cast


def test_events_get_embeddings_when_the_model_arrives(ward, file, request):
    event = file(narrative="She tumbled")
    finish_readings()
    request.getfixturevalue("with_model")
    finish_readings()
    assert found_by(ward.officer, "a fall", axes=["Narrative"]) == [event]


def test_a_formulary_reaches_old_reports(ward, file, browser):
    event = file(narrative="Zorbex was late")
    finish_readings()
    formulary = SimpleUploadedFile("f.csv", b"Generic name,Brand\nZorbamycin,Zorbex\n")
    browser(ward.admin).post("/terms/dictionary/", {"upload": "1", "file": formulary})
    finish_readings()
    assert found_by(ward.officer, "zorbamycin") == [event]


def json_lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_empty_long_and_foreign_reports_get_sensible_answers(ward, with_model, pse):
    long_text = ("The oxygen cylinder ran empty in the lift. " * 1200)[:50_000]
    pse("import_reports", f"id,narrative\n1,患者从床上摔下来\n2,药房发错了药\n3,{long_text}\n")
    assert Report.objects.count() == 3
    queries = f"id,narrative\nempty,\nchinese,从床上摔下来\nlong,{long_text}\n"

    matched_ids = {}
    for line in json_lines(pse("similar", queries)):
        matched_ids[line["id"]] = [match["id"] for match in line["matches"]]
    assert matched_ids == {"empty": [], "chinese": ["1"], "long": ["3"]}

    empty, chinese, long = json_lines(pse("suggest", queries))
    assert empty["suggestions"] == {}
    assert chinese["suggestions"] == {}
    assert long["suggestions"]["Safety target"][0]["code"] == "ST74"
