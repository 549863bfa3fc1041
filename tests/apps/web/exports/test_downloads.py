"""Downloading a list of events as CSV or Excel."""

import zipfile
from itertools import islice

import pytest
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from python_calamine import CalamineWorkbook

from ontology.tables import csv_text
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.exchange.exports import stored_events
from pse_reporting.exchange.exports.exporting import reports_as_csv
from pse_reporting.taxonomy.catalogue import catalogue
from tests.apps.exchange.files import import_file

FORMULA = '=HYPERLINK("x")\nSecond line; “quoted”'


@pytest.fixture
def download(cast, browser, tmp_path):
    def save_as(kind):
        path = tmp_path / f"events.{kind}"
        response = browser(cast.manager).get(f"/events/export/?format={kind}")
        path.write_bytes(response.getvalue())
        return path

    return save_as


def facts(event):
    return [event.reference, event.report.narrative, event.harm, event.unit_id, event.occurred_on]


def test_a_formula_stays_text_in_a_workbook(file, download):
    file(narrative=FORMULA)
    assert b"<f>" not in zipfile.ZipFile(download("xlsx")).read("xl/worksheets/sheet1.xml")


def test_a_formula_stays_text_in_a_csv_file(file, download):
    file(narrative=FORMULA)
    assert "'=HYPERLINK" in download("csv").read_text("utf-8")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_download_imports_back_as_just_the_events_that_could_be_seen(units, file, download, kind):
    before = facts(file("ST13", narrative=FORMULA, harm="mild"))
    file(unit=units.birch, narrative="Another ward's")
    path = download(kind)
    Event.objects.all().delete()
    import_file(path)
    again = Event.objects.get()
    assert facts(again) == before
    assert catalogue().tags(again.term_ids())["Safety target"] == ["ST13"]


def test_an_imported_lesson_is_exported_to_officers_alone(cast, pse, browser):
    pse("import_reports", "id,narrative,unit,lesson\n1,Fell,Alder,UNPUBLISHED\n")
    for user, sees_the_lesson in [(cast.officer, True), (cast.manager, False)]:
        exported = browser(user).get("/events/export/").getvalue()
        assert b"Fell" in exported
        assert (b"UNPUBLISHED" in exported) == sees_the_lesson


def test_a_workbook_says_which_events_it_holds(file, download):
    file()
    workbook = CalamineWorkbook.from_path(download("xlsx"))
    about = workbook.get_sheet_by_name("About this file", load_merged_cells=False)
    assert about.to_python() == [["All events."]]


@pytest.fixture
def one_event_a_piece(monkeypatch):
    monkeypatch.setattr(stored_events, "_EVENTS_A_QUERY", 1)
    monkeypatch.setattr(csv_text, "_CHARACTERS_A_PIECE", 1)


def test_a_download_is_audited_first_and_reads_its_events_as_they_are_sent(
    cast, file, browser, one_event_a_piece
):
    file(narrative="First")
    deleted = file(narrative="Second")
    redacted = file(narrative="Third, Mr Hill")
    pieces = iter(browser(cast.officer).get("/events/export/"))
    assert Entry.objects.filter(verb="reports.exported", actor_id=cast.officer.pk).exists()
    _mark, _headings, first = islice(pieces, 3)
    assert b"First" in first
    deleted.delete()
    redacted.reports.update(narrative="Third, Mr [removed]")
    (last,) = pieces
    assert b"Third, Mr [removed]" in last


def test_a_download_that_fails_halfway_says_so_and_cannot_be_imported(
    cast, file, browser, one_event_a_piece, tmp_path
):
    def lose_the_database(*_):
        raise OperationalError

    file()
    file()
    pieces = iter(browser(cast.officer).get("/events/export/"))
    received = list(islice(pieces, 3))
    with connection.execute_wrapper(lose_the_database), pytest.raises(OperationalError):
        received.extend(pieces)
    assert b"NOT COMPLETE" in received[-1]
    path = tmp_path / "events.csv"
    path.write_bytes(b"".join(received))
    Event.objects.all().delete()
    with pytest.raises(CommandError, match="quotation mark is not closed"):
        import_file(path)


def test_more_events_take_no_more_queries(cast, file):
    def queries_of_a_download():
        with CaptureQueriesContext(connection) as queries:
            "".join(reports_as_csv(cast.officer, visible_to(cast.officer)))
        return len(queries)

    file("ST13", harm="mild", patient_reference="A1")
    queries_of_a_download()  # The first loads the taxonomy.
    for_one = queries_of_a_download()
    file("ST12", harm="none", affected="staff")
    assert queries_of_a_download() == for_one
