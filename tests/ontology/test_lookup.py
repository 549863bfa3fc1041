import pytest

from ontology import Axis, Term, starter_taxonomy
from ontology.lookup import TermLookup

LOOKUP = TermLookup(
    {
        "X": Axis(
            "X",
            [
                Term("a1", "Falls", synonyms=("Trip",)),
                Term("b2", "Insulin"),
                Term("c3", "Fire", retired=True),
            ],
        )
    }
)


def labels(found):
    return [each.term.label for each in found]


@pytest.mark.parametrize(
    ("typed", "label"), [("FALL", "Patient falls"), ("wbit", "Mislabelled specimen"), ("insuln", "Insulin")]
)
def test_a_few_letters_find_a_term_by_label_or_synonym(typed, label):
    assert TermLookup(starter_taxonomy()).find(typed, ["Safety target"])[0].term.label == label


def test_words_that_share_no_term_are_tried_alone():
    assert labels(LOOKUP.find("insulin falls", ["X"])) == ["Insulin", "Falls"]


def test_a_code_must_be_typed_whole():
    assert labels(LOOKUP.find("b", ["X"])) == []
    assert labels(LOOKUP.find("b2", ["X"])) == ["Insulin"]


def test_a_retired_term_is_not_found():
    assert LOOKUP.find("fire", ["X"]) == []


@pytest.mark.parametrize("typed", ["fall", "Trips"])
def test_a_whole_name_may_be_singular_or_plural(typed):
    assert labels(LOOKUP.named(typed, ["X"])) == ["Falls"]
