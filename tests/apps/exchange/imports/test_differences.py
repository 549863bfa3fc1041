"""A row is "here already" only if the stored event says the same."""

import pytest
from django.core.management import CommandError

from pse_reporting.events.models import Event, Report
from pse_reporting.privacy.erasing import forget
from tests.apps.exchange.files import import_text
from tests.apps.importing import BrowserImport

FILE = """id,occurred_on,narrative,unit,harm,Safety target
17,2025-03-04,Found by Dr. Ann Quill.,Alder,mild,ST13
"""


@pytest.fixture
def stored(units, pse):
    pse("import_reports", FILE)
    return Event.objects.get()


@pytest.fixture
def redacted(stored):
    Report.objects.update(narrative="Found by [removed].")
    forget([stored])


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("mild", "death", "harm"),
        ("03-04", "03-05", "occurred on"),
        ("Alder", "Birch", "unit"),
        ("ST13", "ST19", "Safety target"),
    ],
)
def test_a_row_that_differs_is_named_with_what_differs(stored, tmp_path, old, new, name):
    said = import_text(tmp_path, FILE.replace(old, new))
    assert f"row 2 in {name} (“17”)" in said
    assert "here already" not in said


def test_the_page_counts_it_apart(stored, cast, browser):
    checked = BrowserImport(browser(cast.officer), FILE.replace("mild", "death"))
    assert checked.upload.summary["already_here"] == 0
    assert "Rows that differ from the stored event with their id: 1." in checked.page()


def test_neither_the_first_file_nor_an_export_differs_after_a_regrading(stored, pse, tmp_path):
    Event.objects.update(harm="severe")
    assert "1 were here already" in import_text(tmp_path, FILE)
    assert "1 were here already" in import_text(tmp_path, pse("export_reports"))


@pytest.mark.parametrize("name", ["Ann Quill", "Bob Smith"])
def test_a_redacted_row_is_here_already_whatever_name_is_tried(redacted, tmp_path, name):
    assert "1 were here already" in import_text(tmp_path, FILE.replace("Ann Quill", name))


def test_another_narrative_is_refused_after_a_redaction(redacted, pse):
    with pytest.raises(CommandError, match="A different report already has the id"):
        pse("import_reports", FILE.replace("Found by", "Overdose given by"))


def test_a_sentence_added_after_a_redacted_name_differs(redacted, tmp_path):
    assert "row 2 in narrative" in import_text(tmp_path, FILE.replace("Quill.", "Quill. She later died."))


def test_a_deleted_event_is_not_said_to_be_here(redacted, tmp_path):
    Event.objects.all().delete()
    assert "deleted for good: 1." in import_text(tmp_path, FILE)
    assert not Event.objects.exists()


def test_an_id_that_was_stored_with_decimals_is_found(stored, pse):
    Event.objects.update(reference="17.0")
    pse("import_reports", FILE.replace("17,", "17.0,"))
    assert Event.objects.count() == 1
