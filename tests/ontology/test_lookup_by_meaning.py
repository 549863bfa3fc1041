"""Ward shorthand finds the term that it means, and none that it only looks like."""

import pytest

from ontology import starter_taxonomy
from ontology.lookup import TermLookup

LOOKUP = TermLookup(starter_taxonomy())


def labels_found(typed, meaning):
    found = LOOKUP.find(typed, ["Safety target", "Contributing factors"], meaning=meaning)
    return [each.term.label for each in found]


@pytest.mark.parametrize(("typed", "meaning"), [("cat 3", "category 3"), ("TVN", "tissue viability nurse")])
def test_shorthand_of_pressure_care_finds_pressure_ulcers(typed, meaning):
    assert labels_found(typed, meaning) == ["Pressure ulcers"]


def test_an_abbreviation_is_not_taken_for_a_misspelling():
    assert "Time of day or week" not in labels_found("NOF", "neck of femur")


def test_a_misspelling_beside_an_abbreviation_is_still_mended():
    assert "Sepsis" in labels_found("zq sepssis", "zqzq sepssis")
