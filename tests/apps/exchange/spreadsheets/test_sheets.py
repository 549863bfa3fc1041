"""Finding the header of a file whose headings are not known beforehand."""

import pytest

from ontology.tables import TableError
from pse_reporting.events.models import Event
from pse_reporting.exchange.spreadsheets.sheets import Sheet


def sheet_of(text):
    return Sheet(text.encode(), familiar={"id", "narrative"})


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("Ward log\n\nNr;When;Story\n1;2024;Fell\n", ["Nr", "When", "Story"]),
        ("id,narrative,Note,Note\n1,Fell,a,b\n", ["id", "narrative", "Note", "Note (2)"]),
        ("Staff,,Patient,\nid,Age,narrative,Age\n1,30,Fell,80\n", ["id", "Age", "narrative", "Patient: Age"]),
        ("id,narrative,Place,\n,,Ward,Bay\n1,Fell,Alder,2\n", ["id", "narrative", "Ward", "Bay"]),
    ],
)
def test_each_column_gets_one_heading(text, headings):
    assert sheet_of(text).headings == headings


def test_an_empty_file_is_refused():
    with pytest.raises(TableError, match="The file is empty"):
        sheet_of("\n\n")


def test_a_broken_quotation_above_the_header_is_refused_by_row():
    sheet = sheet_of('"Falls" log\nid,narrative\n1,Fell\n')
    with pytest.raises(TableError, match="Row 1: A quotation mark"):
        list(sheet.rows(problems=[]))


def test_a_filled_cell_far_down_an_unheaded_column_is_a_problem():
    problems = []
    list(sheet_of("id,narrative,\n" + "1,Fell,\n" * 60 + "2,Slid,note\n").rows(problems))
    assert [str(problem) for problem in problems] == [
        "Row 62: A filled cell has no heading. Give its column one."
    ]


def test_no_cell_of_an_untidy_file_is_dropped(pse):
    text = "id,narrative,narrative (continued),harm,\nA,Fell,in the bay,None,see note\nTotal: 1,,,,\n"
    pse("import_reports", text)
    report = Event.objects.get().report
    assert report.narrative == "Fell in the bay"
    assert report.other_columns == {"Column 5": "see note"}
