import pytest

from narrative import find_identifiers
from narrative.identifiers import replaced
from tests.narrative.ward import FINDER


def test_names_are_found_as_wards_write_them():
    text = "SMITH, John (Pt J.S., 92F) left Willow on 3rd March. Spoke to sarah. Clopixol Acuphase given."
    found = find_identifiers(text, FINDER.is_clinical, places={"willow"})
    assert [identifier.text for identifier in found] == [
        "SMITH, John",
        "J.S.",
        "92",
        "Willow",
        "3rd March",
        "sarah",
    ]


def test_identifiers_are_found_and_clinical_words_left_alone():
    text = (
        "Mrs Okafor (MRN 4471902, 93 years old) came from St Anne's Hospital on 3 March 2025. "
        "Priya rang 0161 496 0123. "
        "She has Parkinson's, a Foley catheter and a Glasgow Coma Scale of 14, and had Lantus "
        "12000 units and Warfarin 5 mg."
    )
    assert [identifier.text for identifier in find_identifiers(text, FINDER.is_clinical)] == [
        "Mrs Okafor",
        "4471902",
        "93",
        "St Anne's Hospital",
        "3 March 2025",
        "Priya",
        "0161 496 0123",
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She went to Zorbel medical center.", "She went to [place]."),
        ("He was treated at Zorbel last week.", "He was treated at [place] last week."),
        ("We saw Anna S. in the morning.", "We saw [name] in the morning."),
        ("Write to ann@example.org for it.", "Write to [contact] for it."),
    ],
)
def test_an_identifier_is_replaced_by_its_kind(text, expected):
    assert replaced(text, find_identifiers(text)) == expected


def test_what_a_writer_says_of_themself_is_found_when_asked_for():
    (identifier,) = find_identifiers("I was the only nurse on the ward.", own=True)
    assert identifier.text == "I was the only nurse"


def test_what_a_writer_says_of_themself_is_otherwise_left_alone():
    assert find_identifiers("I was the only nurse on the ward.") == []
