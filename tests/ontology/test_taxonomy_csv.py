import io

import pytest

from ontology import AxisKind, read_taxonomy, starter_taxonomy, write_taxonomy
from ontology.lookup import TermLookup
from ontology.tables import TableError


def test_parents_can_be_labels_and_can_come_later():
    taxonomy = read_taxonomy(b"Axis,Code,Label,Parents\nX,b,Bed,falls\nx,a,Falls,\n")
    assert taxonomy["X"].terms["b"].parents == ("a",)


def test_a_second_file_keeps_what_it_leaves_out():
    first = read_taxonomy(b"axis,code,label,hint\nX,a,Falls,Say where\nX,b,Other,\n")
    second = read_taxonomy(b"code,label\nA,Patient falls\n", first, axis="X")
    assert [(t.label, t.hint) for t in second["X"].terms.values()] == [
        ("Patient falls", "Say where"),
        ("Other", ""),
    ]


def test_every_problem_is_named_by_row_and_column():
    with pytest.raises(TableError) as refusal:
        read_taxonomy(b"axis,code,label,parents\nX,a,,\nX,b,B,z\nX,b,C,\nY,c,C,d\nY,d,D,c\n")
    assert [(p.row, p.column) for p in refusal.value.problems] == [
        (2, "label"),
        (3, "parents"),
        (4, "code"),
        (5, "parents"),
    ]


def test_the_starter_taxonomy_reads_back_as_written():
    out, starter = io.StringIO(), starter_taxonomy()
    write_taxonomy(out, starter)
    again = read_taxonomy(out.getvalue().encode())
    assert [(a.kind, a.question, dict(a.terms)) for a in again.values()] == [
        (a.kind, a.question, dict(a.terms)) for a in starter.values()
    ]


def test_the_starter_taxonomy_is_at_least_as_large_as_psnets_and_fully_defined():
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
    assert all(term.definition for axis in starter.values() for term in axis.terms.values())
    asked = [axis for axis in starter.values() if axis.kind.asked_of_reporter]
    assert [axis.name for axis in asked] == ["Safety target", "Contributing factors"]
    assert all(term.hint and term.synonyms for axis in asked for term in axis.terms.values())
    assert starter["Clinical area"].kind == AxisKind.UNIT


@pytest.mark.parametrize(
    ("typed", "label"), [("FALL", "Patient falls"), ("wbit", "Mislabelled specimen"), ("insuln", "Insulin")]
)
def test_a_few_letters_find_a_term_by_label_or_synonym(typed, label):
    assert TermLookup(starter_taxonomy()).find(typed, ["Safety target"])[0].term.label == label
