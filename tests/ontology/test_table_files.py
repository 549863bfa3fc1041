"""Encodings, quoting, mangled ids, and files that are no table."""

import pytest

from ontology import read_taxonomy
from ontology.crosswalks import read_sssom
from ontology.formats import load_taxonomy
from ontology.tables import TableError, TableFile, read_table

KNOWN = {"id": (), "narrative": (), "unit": ()}
POLISH = "Pacjentka upadła w łazience"
RUSSIAN = "Пациент упал"
WEB_PAGE = b"<html>\n<table><tr><th>id</th><th>narrative</th></tr></table></html>"
FUNCTIONAL_OWL = b"Prefix(:=<https://example.org/ward#>)\nOntology(<https://example.org/ward>\n)"


def narratives(source):
    return [row["narrative"] for row in read_table(source, KNOWN, ["id"]).rows]


def file_of(narrative, saved_as, chosen=""):
    return TableFile(f"id,narrative\n1,Fell\n2,{narrative}\n".encode(saved_as), chosen)


@pytest.mark.parametrize(("text", "encoding"), [(POLISH, "windows-1250"), (RUSSIAN, "cp1251")])
def test_a_chosen_encoding_is_used_and_shown(text, encoding):
    file = file_of(text, encoding, chosen=encoding)
    assert narratives(file) == ["Fell", text]
    assert f"“2,{text}”" in file.remarks()[0]


def test_a_file_that_is_not_unicode_is_told_its_encoding_with_a_line():
    (remark,) = file_of(POLISH, "windows-1250").remarks()
    assert "read as windows-1252" in remark
    assert "“2,Pacjentka upad³a w ³azience”" in remark


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_unicode_needs_no_remark(encoding):
    assert file_of(RUSSIAN, encoding).remarks() == []


def test_a_byte_order_mark_outranks_the_choice():
    assert narratives(file_of(POLISH, "utf-8-sig", chosen="windows-1251")) == ["Fell", POLISH]


def test_a_choice_that_cannot_be_right_is_refused():
    with pytest.raises(TableError, match="not in the encoding utf-8"):
        file_of(RUSSIAN, "windows-1251", chosen="utf-8")


@pytest.mark.parametrize("separator", ["|", "\t"])
@pytest.mark.parametrize(
    "texts",
    [
        ['"DOOR OPEN" WAS SHOWN.', "A RAIL DROPPED."],
        ['"NEVER CLOSED', 'A CUT OF 5"'],
        ['"STOP" AND "GO"', '"ALL OF IT"'],
    ],
)
def test_a_file_with_no_quoting_keeps_its_quotation_marks(separator, texts):
    lines = ["id|narrative|unit", f"1|{texts[0]}|Alder", f"2|{texts[1]}|"]
    assert narratives("\n".join(lines).replace("|", separator).encode()) == texts


@pytest.mark.parametrize(
    ("cell", "text"),
    [('"Fell"', "Fell"), ('"Fell|slid"', "Fell|slid"), ('"Fell\nslid"', "Fell\nslid"), ('"""No"""', '"No"')],
)
def test_a_bar_separated_file_may_still_be_quoted(cell, text):
    assert narratives(f"id|narrative|unit\n1|{cell}|Alder\n".encode()) == [text]


def test_a_broken_quotation_in_a_quoted_file_is_still_refused():
    with pytest.raises(TableError, match="Row 3: A quotation mark"):
        narratives(b'id|narrative\n1|"Fell\nslid"\n2|"Door" open\n')


@pytest.mark.parametrize("cell", ["1.2E+11", "1,23457E+11", "1E+15", "1234567890123450000", "3-Mar", "####"])
def test_a_mangled_id_is_remarked_on(cell):
    file = TableFile(f"id;narrative\n{cell};Fell\n".encode())
    narratives(file)
    assert f"“{cell}” in row 2, column “id”" in file.remarks()[0]


@pytest.mark.parametrize("cell", ["17", "12E45", "2024-03", "120000000000", "1.2"])
def test_an_ordinary_id_is_not(cell):
    file = TableFile(f"id;narrative\n{cell};Fell\n".encode())
    narratives(file)
    assert file.remarks() == []


def test_a_long_id_may_end_in_zero_where_others_do_not():
    file = TableFile(b"id,narrative\n1234567890123450,Fell\n1234567890123451,Slid\n")
    narratives(file)
    assert file.remarks() == []


def test_an_error_under_a_crosswalks_metadata_is_named_by_its_row_in_the_file():
    table = "subject_id,predicate_id,object_id,comment\nK1,skos:exactMatch,X:1,#N/A\n"
    file = TableFile(f"# curie_map:\n#   X: https://example.org/\n{table}".encode())
    read_sssom(file, read_taxonomy(b"axis,code,label\nKind,K1,Fall\n"))
    assert "“#N/A” in row 4" in file.remarks()[0]


def test_a_cell_is_counted_once_however_often_it_is_read():
    file = TableFile(b"id,narrative\n1,#REF!\n")
    narratives(file)
    narratives(file)
    assert "read as empty: 1 (" in file.remarks()[0]


@pytest.mark.parametrize("read", [narratives, load_taxonomy])
@pytest.mark.parametrize(
    ("data", "start"),
    [
        (WEB_PAGE, "<html> <table>"),
        (FUNCTIONAL_OWL, "Prefix(:="),
        (b"%PDF-1.7\n1 0 obj", "%PDF-1.7"),
        (b"Dear all,\nHere is the log.\nIt is late.\nSorry.", "Dear all, Here is"),
    ],
)
def test_what_is_no_table_is_quoted_and_told_the_formats(read, data, start):
    with pytest.raises(TableError) as refused:
        read(data)
    assert f"It starts “{start}" in str(refused.value)
    assert "Save it as CSV" in str(refused.value)


def test_a_taxonomy_is_told_its_own_formats():
    with pytest.raises(TableError, match="RDF/XML or Turtle"):
        load_taxonomy(FUNCTIONAL_OWL)


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_table_with_other_headings_is_told_which_it_lacks(separator):
    with pytest.raises(TableError, match="No column is headed “id”"):
        narratives("Nr,Story\n1,Fell\n".replace(",", separator).encode())
