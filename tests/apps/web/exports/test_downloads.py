"""Downloading a list of events as CSV or Excel."""

import zipfile

import pytest
from python_calamine import CalamineWorkbook

from pse_reporting.events.models import Event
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
