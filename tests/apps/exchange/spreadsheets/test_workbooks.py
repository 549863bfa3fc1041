"""A trapped or damaged workbook is refused, and one with several sheets is read whole."""

import zipfile

import pytest
import xlsxwriter
from django.core.management import CommandError

from pse_reporting.events.models import Event
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from tests.apps.exchange.files import import_file


@pytest.fixture
def path(tmp_path):
    return tmp_path / "reports.xlsx"


def write_one_report(path, row=1, column=0):
    with xlsxwriter.Workbook(path) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row(0, 0, ["id", "narrative"])
        sheet.write_row(row, column, ["1", "Text"])


def assert_refused(path, message):
    with pytest.raises(CommandError, match=message):
        import_file(path)
    assert not Event.objects.exists()


def test_a_workbook_with_a_far_off_cell_is_refused(path):
    write_one_report(path, row=1_000_000, column=16_000)
    assert_refused(path, "too many cells")


def test_a_workbook_that_unpacks_to_far_too_much_is_refused(path):
    write_one_report(path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as package:
        package.writestr("xl/padding.xml", b" " * 50_000_000)
    assert_refused(path, "unpacks")


def test_a_workbook_that_is_cut_short_is_refused(path):
    write_one_report(path)
    path.write_bytes(path.read_bytes()[:2_000])
    assert_refused(path, "damaged")


def test_sheets_with_the_same_headings_are_read_and_the_rest_are_named(path):
    sheets = {
        "2023": [["id", "narrative"], [1, "Fell"]],
        "Notes": [["Written by", "Ward"]],
        "Blank": [],
        "2024": [["ID", "Narrative"], [2, " Slid "]],
    }
    with xlsxwriter.Workbook(path) as workbook:
        for name, rows in sheets.items():
            worksheet = workbook.add_worksheet(name)
            for number, cells in enumerate(rows):
                worksheet.write_row(number, 0, cells)
    sheet = Sheet(path.read_bytes(), familiar={"id", "narrative"})
    read = [(row.sheet, row["id"], row["narrative"]) for row in sheet.rows(problems=[])]
    assert read == [("2023", "1", "Fell"), ("2024", "2", "Slid")]
    assert sheet.file.remarks() == ["Sheets with other headings were not read: Notes."]
