import io

import pytest

from ontology import AxisKind, read_taxonomy, starter_taxonomy, write_taxonomy
from ontology.tables import TableError


def test_parents_can_be_labels_and_can_come_later():
    taxonomy = read_taxonomy(b"Axis,Code,Label,Parents\nX,b,Bed,falls\nx,a,Falls,\n")
    assert taxonomy["X"].terms["b"].parents == ("a",)


def test_a_second_file_keeps_what_it_leaves_out():
    first = read_taxonomy(b"axis,code,label,hint\nX,a,Falls,Say where\nX,b,Other,\n")
    second = read_taxonomy(b"code,label\nA,Patient falls\n", first, axis="X")
    assert [(term.label, term.hint) for term in second["X"].terms.values()] == [
        ("Patient falls", "Say where"),
        ("Other", ""),
    ]


def test_every_problem_is_named_by_row_and_column():
    with pytest.raises(TableError) as refusal:
        read_taxonomy(b"axis,code,label,parents\nX,a,,\nX,b,B,z\nX,b,C,\nY,c,C,d\nY,d,D,c\n")
    assert [(problem.row, problem.column) for problem in refusal.value.problems] == [
        (2, "label"),
        (3, "parents"),
        (4, "code"),
        (5, "parents"),
    ]


@pytest.mark.parametrize(
    ("row", "column"),
    [
        ("X,a;b,A,,", "code"),
        ("X,a,A,perhaps,", "retired"),
        ("X,a,A,,colour", "axis_kind"),
        (",a,A,,", "axis"),
    ],
)
def test_a_cell_that_will_not_do_is_named(row, column):
    with pytest.raises(TableError, match=f"Row 2, column “{column}”"):
        read_taxonomy(f"axis,code,label,retired,axis_kind\n{row}\n".encode())


def contents(taxonomy):
    return [(axis.kind, axis.question, dict(axis.terms)) for axis in taxonomy.values()]


def test_the_starter_taxonomy_reads_back_as_written():
    starter = starter_taxonomy()
    out = io.StringIO()
    write_taxonomy(out, starter)
    again = read_taxonomy(out.getvalue().encode())
    assert contents(again) == contents(starter)


def test_the_starter_taxonomy_is_at_least_as_large_as_psnets():
    starter = starter_taxonomy()
    psnet = {
        "Safety target": 49,
        "Error type": 7,
        "Approach to improving safety": 74,
        "Clinical area": 53,
        "Target audience": 20,
        "Setting of care": 16,
    }
    assert all(len(starter[name].terms) >= size for name, size in psnet.items())


def test_every_starter_term_is_defined():
    starter = starter_taxonomy()
    assert all(term.definition for axis in starter.values() for term in axis.terms.values())


def test_reporters_are_asked_two_starter_axes_whose_terms_have_hints_and_synonyms():
    asked = [axis for axis in starter_taxonomy().values() if axis.kind.asked_of_reporter]
    assert [axis.name for axis in asked] == ["Safety target", "Contributing factors"]
    assert all(term.hint and term.synonyms for axis in asked for term in axis.terms.values())


def test_the_clinical_area_follows_from_the_unit():
    assert starter_taxonomy()["Clinical area"].kind == AxisKind.UNIT
