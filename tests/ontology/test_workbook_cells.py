"""A workbook's cells are read as they look to someone who has it open."""

import io
from contextlib import contextmanager

import pytest
import xlsxwriter
import xlwt

from ontology.formats import load_taxonomy
from ontology.tables import TableError, TableFile, read_table
from tests.support import reference_data

KNOWN = {"id": (), "unit": ()}


@pytest.fixture
def out():
    return io.BytesIO()


@contextmanager
def workbook_in(out):
    with xlsxwriter.Workbook(out, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Log")
        sheet.write_row(0, 0, ["id", "unit"])
        yield workbook, sheet


def read(out):
    file = TableFile(out.getvalue())
    rows = read_table(file, KNOWN, ["id"]).rows
    return [(row["id"], row["unit"]) for row in rows], file.remarks()


def test_a_cell_merged_down_a_column_is_in_each_of_its_rows():
    data = (reference_data("failing") / "merged-cells.xlsx").read_bytes()
    rows, _remarks = read(io.BytesIO(data))
    assert rows == [("M1", "Alder ward"), ("M2", "Alder ward"), ("M3", "Alder ward"), ("M4", "Birch ward")]


def test_merged_cells_are_placed_rightly_in_a_table_away_from_the_corner(out):
    with xlsxwriter.Workbook(out) as workbook:
        sheet = workbook.add_worksheet()
        sheet.merge_range("C3:C4", "id")
        sheet.merge_range("D3:D4", "unit")
        sheet.write_column("C5", ["A", "B", "C"])
        sheet.merge_range("D5:D6", "Alder")
    assert read(out) == ([("A", "Alder"), ("B", "Alder"), ("C", "")], [])


def test_a_row_that_is_merged_whole_is_one_row(out):
    with workbook_in(out) as (_workbook, sheet):
        sheet.merge_range("A2:A3", "A")
        sheet.merge_range("B2:B3", "Alder")
        sheet.write_row("A4", ["B", "Birch"])
    assert read(out) == ([("A", "Alder"), ("B", "Birch")], [])


@pytest.mark.parametrize(
    ("number_format", "value", "shown"),
    [
        ("00000000", 12345, "00012345"),
        ("0000", 1234567, "1234567"),
        ("000\\ 000\\ 0000", 12345678, "001 234 5678"),
        ('"MRN-"00000;@', 42, "MRN-00042"),
        ("00-00", 12345, "123-45"),
        ("0000", "A7", "A7"),
        ("0000", 1.5, "1.5"),
        ("#,##0.00", 1200, "1200"),
        ("0.00E+00", 123456789012, "123456789012"),
        ("General", 0.1 + 0.2, "0.3"),
    ],
)
def test_a_number_keeps_the_zeros_that_its_format_shows(out, number_format, value, shown):
    with workbook_in(out) as (workbook, sheet):
        sheet.write("A2", value, workbook.add_format({"num_format": number_format}))
    assert read(out) == ([(shown, "")], [])


def test_an_old_workbook_has_its_zeros_and_merged_cells_too(out):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Log")
    sheet.write(0, 1, "id")
    sheet.write(0, 2, "unit")
    sheet.write(1, 1, 7, xlwt.easyxf(num_format_str="0000"))
    sheet.write(2, 1, 8)
    sheet.write_merge(1, 2, 2, 2, "Alder")
    workbook.save(out)
    assert read(out) == ([("0007", "Alder"), ("8", "Alder")], [])


@pytest.mark.parametrize("error", ["#N/A", "#REF!", "#DIV/0!"])
def test_an_error_is_read_as_empty_and_named(out, error):
    with workbook_in(out) as (_workbook, sheet):
        sheet.write("A2", "A")
        sheet.write_formula("B2", "=NA()", value=error)
    rows, (remark,) = read(out)
    assert rows == [("A", "")]
    assert f"“{error}” in row 2, column “unit”" in remark


def test_a_hidden_sheet_is_left_out_and_named(out):
    with workbook_in(out) as (workbook, sheet):
        sheet.write_row("A2", ["A", "Alder"])
        hidden = workbook.add_worksheet("Old copy")
        hidden.write_row("A1", ["id", "unit"])
        hidden.write_row("A2", ["B", "Birch"])
        hidden.hide()
    rows, (remark,) = read(out)
    assert rows == [("A", "Alder")]
    assert remark.startswith("Hidden sheets were not read: Old copy.")


def test_a_workbook_with_only_hidden_cells_is_not_called_empty(out):
    with workbook_in(out) as (workbook, sheet):
        workbook.add_worksheet().activate()
        sheet.hide()
    with pytest.raises(TableError, match="Only hidden sheets have anything in them: Log"):
        read(out)


def test_formatting_far_from_the_data_does_not_make_a_workbook_large(out):
    with xlsxwriter.Workbook(out, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        bold = workbook.add_format({"bold": True})
        sheet.write_row(0, 0, ["id", "unit"])
        sheet.write_row(1, 0, ["A", "Alder"])
        sheet.set_row(1_048_575, 30, bold)
        sheet.write_blank(1_048_575, 16_000, None, bold)
    assert read(out) == ([("A", "Alder")], [])


def test_a_taxonomy_loads_from_a_workbook(out):
    with xlsxwriter.Workbook(out) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_row("A1", ["axis", "code", "label"])
        sheet.merge_range("A2:A3", "Kind")
        sheet.write_column("B2", [1, 2], workbook.add_format({"num_format": "000"}))
        sheet.write_column("C2", [" Fall ", "Burn"])
    terms = load_taxonomy(out.getvalue())["Kind"].terms
    assert {code: term.label for code, term in terms.items()} == {"001": "Fall", "002": "Burn"}


def test_a_workbook_with_nothing_in_it_is_called_empty(out):
    xlsxwriter.Workbook(out).close()
    with pytest.raises(TableError, match="The file is empty"):
        read(out)


@pytest.mark.parametrize(("result", "is_remarked_on"), [("", True), ("Alder", False), (7, False)])
def test_a_formula_with_no_saved_result_is_remarked_on(out, result, is_remarked_on):
    with workbook_in(out) as (_workbook, sheet):
        sheet.write(1, 0, "A1")
        sheet.write_formula(1, 1, "=C2", None, result)
    rows, remarks = read(out)
    assert rows == [("A1", str(result))]
    assert any("no saved result" in remark for remark in remarks) == is_remarked_on
