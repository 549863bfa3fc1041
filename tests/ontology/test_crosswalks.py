import csv
import io
from dataclasses import replace

import pytest

from ontology import Axis, Term, starter_taxonomy
from ontology.crosswalks import (
    AHRQ,
    ICPS,
    SYSTEMS,
    Correspondence,
    MatchType,
    read_sssom,
    starter_crosswalks,
    write_sssom,
)
from ontology.tables import TableError
from tests.support import reference_data

TAXONOMY = {
    "X": Axis("X", [Term("a", "Falls"), Term("b", "Other")]),
    "Y/é z": Axis("Y/é z", [Term("c: 1/2", "Other")]),
}
HEADINGS = "subject_id\tsubject_label\tpredicate_id\tobject_id\tobject_label\tpredicate_modifier\n"
HEADER = "# curie_map:\n#   NO: https://example.org/id/\n# creator_label: [Ann, Bo]\n"
FALL = Correspondence("X", "a", MatchType.CLOSE, AHRQ, "A48", "Fall")


def read(*rows, header=""):
    return read_sssom((header + HEADINGS + "\n".join(rows).replace("|", "\t")).encode(), TAXONOMY)


@pytest.mark.parametrize("subject", ["PSE:X/a|", "pse:x/A|Old name", "a|", "ours:a|", "|falls", "z:9|Falls"])
def test_subject_is_found_by_curie_code_or_label(subject):
    assert read(f"{subject}|skos:closeMatch|AHRQ:A48|Fall") == [FALL]


@pytest.mark.parametrize("target", ["NO:7", "https://example.org/id/7"])
@pytest.mark.parametrize("header", [HEADER, "".join(f'"{line}"\t\t\r\n' for line in HEADER.splitlines())])
def test_header_gives_prefixes_and_source_even_after_a_spreadsheet(header, target):
    assert read(f"a||skos:closeMatch|{target}|Fall", header=header) == [
        replace(FALL, system="https://example.org/id/", target="7", source="Ann|Bo")
    ]


def test_prefix_without_a_header_gets_a_base_of_our_own():
    assert read("a||skos:exactMatch|SCT:7")[0].system == "urn:pse-reporting:scheme:sct:"


def test_denials_and_repeats_are_skipped():
    rows = ["a||skos:exactMatch|AHRQ:A48||Not", "b||skos:exactMatch|sssom:NoTermFound"]
    assert read(*rows, *["a||skos:closeMatch|AHRQ:A48|Fall"] * 2) == [FALL]


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("PSE:X/z|Falls|skos:exactMatch|NO:1", "subject_id"),
        ("|Other|skos:exactMatch|NO:1", "subject_label"),
        ("b|Falls|skos:exactMatch|NO:1", "subject_label"),
        ("a||skos:like|NO:1", "predicate_id"),
        ("a||skos:broadMatch|NO:0", "predicate_id"),
        ("a||skos:exactMatch|1", "object_id"),
        ("a||skos:exactMatch|UNDECLARED:1", "object_id"),
        ("a||skos:exactMatch|NO:1|" + "x" * 251, "object_label"),
        ("a||skos:exactMatch|NO:1||Maybe", "predicate_modifier"),
        ("a||skos:exactMatch|NO:1|||surplus", ""),
    ],
)
def test_problem_names_its_row_and_column_under_a_long_header(row, column):
    with pytest.raises(TableError) as raised:
        read("a||skos:exactMatch|NO:0", row, header=HEADER + "#\n" * 60)
    assert [(problem.row, problem.column) for problem in raised.value.problems] == [(66, column)]


@pytest.mark.parametrize("header", ["#curie_map: [\n", "#curie_map: [a]\n", "#curie_map: {a: b}\n"])
def test_broken_header_is_refused(header):
    with pytest.raises(TableError, match="Row 1"):
        read(header=header)


def test_what_is_written_reads_back_the_same():
    written = [FALL] + [
        Correspondence("Y/é z", "c: 1/2", match, f"https://{match}.example/#", "5 %", '="x", y', "Zoë")
        for match in MatchType
    ]
    out = io.StringIO()
    write_sssom(out, written, TAXONOMY)
    assert read_sssom(out.getvalue().encode(), TAXONOMY) == written


def test_a_label_is_not_written_as_a_formula():
    out = io.StringIO()
    write_sssom(out, [replace(FALL, target_label='="x", y')], TAXONOMY)
    assert "'=" in out.getvalue()


def test_starter_covers_every_safety_target():
    starter = starter_crosswalks()
    codes = set(starter_taxonomy()["Safety target"].terms)
    assert {each.system for each in starter} == set(SYSTEMS)
    assert {each.code for each in starter if each.system == AHRQ} == codes
    assert {each.code for each in starter if each.system == ICPS} == codes - {"ST94"}  # ICPS has no "Other".


def test_starter_says_that_a_model_labelled_it():
    assert {each.source for each in starter_crosswalks()} == {"model-labelled"}


def test_starter_uses_all_thirteen_icps_incident_types():
    assert len({each.target for each in starter_crosswalks() if each.system == ICPS}) == 13


def test_starter_uses_the_official_ahrq_codes():
    answers = reference_data("standards/common_formats_v1.2_answers.csv").read_text(encoding="utf-8")
    assert {(each.target, each.target_label) for each in starter_crosswalks() if each.system == AHRQ} == {
        (row["code"], row["display"].removesuffix(": PLEASE SPECIFY"))
        for row in csv.DictReader(io.StringIO(answers))
        if row["data_element"] == "DE21"
    }
