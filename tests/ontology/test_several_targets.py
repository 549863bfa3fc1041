"""An SSSOM cell that lists several things is never read as one."""

import pytest

from ontology import starter_taxonomy
from ontology.crosswalks import read_sssom
from ontology.tables import TableError
from tests.support import reference_data

STARTER = starter_taxonomy()
ROW = {
    "subject_id": "ST12",
    "subject_label": "Patient falls",
    "predicate_id": "skos:closeMatch",
    "object_id": "LOC:10|LOC:11",
    "object_label": "",
}


def targets(**cells):
    row = ROW | cells
    text = "\t".join(row) + "\n" + "\t".join(f'"{cell}"' for cell in row.values())
    return [(each.target, each.target_label) for each in read_sssom(text.encode(), STARTER)]


def test_a_file_with_two_targets_in_a_cell_gives_two_mappings():
    read = read_sssom(reference_data("failing/two-targets.sssom.tsv").read_bytes(), STARTER)
    assert [(each.code, each.target) for each in read] == [("ST12", "10"), ("ST12", "11")]


@pytest.mark.parametrize("separator", ["|", " | ", "; ", ",", " ", "\n"])
def test_targets_are_parted_however_they_are_listed(separator):
    assert targets(object_id=f"LOC:10{separator}LOC:11") == [("10", ""), ("11", "")]


def test_each_target_gets_its_own_label():
    assert targets(object_label="Slip, trip | Faint") == [("10", "Slip, trip"), ("11", "Faint")]


def test_one_target_keeps_the_spaces_in_its_code_and_the_commas_in_its_label():
    assert targets(object_id="LOC:Wet floor", object_label="Slip, trip") == [("Wet floor", "Slip, trip")]


@pytest.mark.parametrize(
    ("column", "cell"),
    [
        ("object_id", "LOC:10|11"),
        ("object_label", "Slip"),
        ("subject_id", "ST12|ST13"),
        ("predicate_id", "skos:exactMatch|skos:broadMatch"),
    ],
)
def test_a_list_that_cannot_be_matched_up_is_refused_by_row_and_column(column, cell):
    with pytest.raises(TableError, match=f"Row 2, column “{column}”"):
        targets(**{column: cell})
