"""Denials that are split, end a state or doubt a clause, and names with the surname first."""

import pytest

from narrative import Assertions, find_identifiers
from tests.narrative.ward import FINDER


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("Scan ruled a fracture out", "fracture", "negated"),
        ("The CT has ruled any bleeding out.", "bleeding", "negated"),
        ("We have not ruled a fracture out.", "fracture", "affirmed"),
        ("Scan ruled a fracture out but she has pain.", "pain", "affirmed"),
        ("No longer in pain", "pain", "negated"),
        ("He is no longer vomiting.", "vomiting", "negated"),
        ("She no longer has a rash.", "rash", "negated"),
        ("No longer responding to pain.", "pain", "affirmed"),
        ("No longer in bed, fell by the sink.", "fell", "affirmed"),
        ("No longer on warfarin after the bleed.", "bleed", "affirmed"),
        ("I don't believe the patient fell", "fell", "negated"),
        ("We do not think that the resident had a seizure.", "seizure", "negated"),
        ("I can't believe the patient fell again.", "fell", "affirmed"),
        ("I don't think the fall was witnessed.", "fall", "affirmed"),
    ],
)
def test_a_denial_is_read_as_it_is_meant(text, words, expected):
    start = text.index(words)
    assert Assertions(text).of((start, start + len(words))) == expected


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Bloods for PATEL, RAJ", ["PATEL, RAJ"]),
        ("Sample from OKAFOR, CHIDI was lost.", ["OKAFOR, CHIDI"]),
        ("Bloods for FBC, CRP", []),
        ("Bloods for TROPONIN, LACTATE", []),
    ],
)
def test_a_surname_and_a_first_name_in_capitals_are_a_name(text, names):
    assert [identifier.text for identifier in find_identifiers(text, FINDER.is_clinical)] == names
