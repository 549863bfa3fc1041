"""A download is readable in a spreadsheet, and still imports."""

import csv
import io
from datetime import date, time

import pytest
from python_calamine import CalamineWorkbook

from pse_reporting.events.models import Event
from pse_reporting.exchange.exports.fhir import adverse_event
from tests.apps.exchange.files import import_file


@pytest.fixture
def download(cast, browser):
    return lambda file_format: browser(cast.officer).get(f"/events/export/?format={file_format}").getvalue()


def only_row(data):
    [row] = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    return row


def test_terms_are_given_in_words_beside_their_codes(file, download):
    file("ST12", "ST19")
    row = only_row(download("csv"))
    assert row["Safety target"] == "ST12;ST19"
    assert row["Safety target (in words)"] == "Patient falls; Insulin"


def test_a_cell_with_a_semicolon_is_quoted(file, download):
    file("ST12", "ST19")
    assert b'"ST12;ST19"' in download("csv")


def test_a_workbook_has_real_dates_and_times(file, download):
    file("ST12", occurred_on=date(2024, 3, 4), occurred_at=time(23, 30))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(download("xlsx")))
    headings, cells = workbook.get_sheet_by_index(0, load_merged_cells=False).to_python()
    row = dict(zip(headings, cells, strict=True))
    assert row["occurred_on"] == date(2024, 3, 4)
    assert row["occurred_at"] == time(23, 30)


@pytest.mark.parametrize("file_format", ["csv", "xlsx"])
@pytest.mark.parametrize("clock", [time(0, 0), time(23, 30)])
def test_a_download_imports_with_no_column_left_over(file, download, term, tmp_path, file_format, clock):
    file("ST12", occurred_on=date(2024, 3, 4), occurred_at=clock)
    path = tmp_path / f"events.{file_format}"
    path.write_bytes(download(file_format))
    Event.objects.all().delete()

    import_file(path)

    event = Event.objects.get()
    assert (event.occurred_on, event.occurred_at) == (date(2024, 3, 4), clock)
    assert term("ST12").pk in event.term_ids()
    assert event.report.other_columns == {}


def test_terms_in_words_import_when_the_codes_have_been_deleted(term, pse):
    pse("import_reports", "id,narrative,Safety target (in words)\n1,Fell,Patient falls; Insulin\n")
    assert set(Event.objects.get().term_ids()) == {term("ST12").pk, term("ST19").pk}


def test_kept_columns_stay_in_the_order_of_their_file(cast, pse, download):
    pse("import_reports", "id,narrative,unit,Zebra crossing,B,Apple\n1,Fell,Alder,z,b,a\n")
    assert list(Event.objects.get().report.other_columns) == ["Zebra crossing", "B", "Apple"]
    assert list(only_row(download("csv")))[-3:] == ["Zebra crossing", "B", "Apple"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [("ST05", ["wrong-dose"]), ("ST10", ["product-use-error", "wrong-rate"]), ("ST12", [])],
)
def test_fhir_has_the_categories_of_hl7_that_fit(file, code, expected):
    codings = [coding for each in adverse_event(file(code), {})["category"] for coding in each["coding"]]
    assert [coding["code"] for coding in codings if "hl7.org" in coding["system"]] == expected


def test_a_fhir_extension_is_named_by_a_url(file):
    [extension] = adverse_event(file("ST12", harm="mild"), {})["extension"]
    assert extension["url"].startswith("http://")
