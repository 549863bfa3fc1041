import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontology.tables import TableError, read_table, write_table

KNOWN = {"id": ("ref",), "narrative": ("what happened",)}
CLEAN = 'id,narrative\n1,"Fell, at the café"\n2,Dose was 5 µg\n'


def cells(data):
    return [dict(row.cells) for row in read_table(data, KNOWN, ["id"]).rows]


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        "sep=;\nid;narrative\n1;Fell, at the café\n2;Dose was 5 µg".encode(),
        "id\tnarrative\n1\tFell, at the café\n2\tDose was 5 µg\n".encode(),
        'Log, 2025\n\n Ref , WHAT HAPPENED,\n,,\n1, "Fell, at the café"  \n\n2,Dose was 5 µg,\n'.encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(data):
    assert cells(data) == [
        {"id": "1", "narrative": "Fell, at the café"},
        {"id": "2", "narrative": "Dose was 5 µg"},
    ]


def test_a_columns_own_name_beats_its_other_names():
    assert cells(b"ref,id\nA,1\n") == [{"ref": "A", "id": "1"}]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"narrative\nFell\n", "No column is headed “id”"),
        (b"id,ID\n1,2\n", "appears twice"),
        (b"id,narrative\n\n1,Fell, badly\n", "Row 3: There are more cells"),
        (b'id,narrative\n1,"Fell\n2,Slipped\n', "Row 2: A quotation mark"),
        (b'id,narrative,x\n21,"Fell,a\n22,Slid,b\n23,Cut 5",c\n', "Row 2: A stray quotation mark"),
        (b'"Log" of falls\nid,narrative\n1,Fell\n', "Row 1: A quotation mark"),
        (b"id,narratives\n1,Fell\n", "If this means “narrative”"),
        (b"PK\x03\x04....", "workbook"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(data, message):
    with pytest.raises(TableError, match=message):
        cells(data)


@given(st.text(alphabet="=+-@'\"a1 ,;\né", max_size=8).map(str.strip))
def test_text_stays_text_in_a_spreadsheet_and_reads_back(text):
    out = io.StringIO()
    write_table(out, ["id", "narrative"], [["1", text]])
    _header, (_id, written) = csv.reader(io.StringIO(out.getvalue()))
    assert not written.startswith(tuple("=+-@"))
    assert cells(out.getvalue().encode())[0]["narrative"] == text


def test_utf_8_is_never_taken_for_another_encoding():
    assert cells(("id,narrative\n1," + "承狙凋酱" * 6).encode())[0]["narrative"] == "承狙凋酱" * 6
