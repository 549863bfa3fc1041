"""Reading from a report only what it plainly states."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrative.dictionary import Dictionary, starter_entries
from narrative.stated import FACTS, stated_facts
from tests.narrative.stated.texts import TEXTS

DICTIONARY = Dictionary(starter_entries())
CASES = [(subject, text, facts) for subject, texts in TEXTS.items() for text, facts in texts]
WORDS = sorted({word for _, text, _ in CASES for word in text.split()})


@pytest.mark.parametrize(("subject", "text", "facts"), CASES, ids=[text[:40] for _, text, _ in CASES])
def test_a_report_gives_what_it_plainly_states(subject, text, facts):
    assert stated_facts(text, DICTIONARY) == {f"{subject}.{name}": value for name, value in facts.items()}


def test_a_medicine_that_the_dictionary_lacks_is_not_taken_for_the_one_that_was_meant():
    facts = stated_facts("Gave zorbutamide 5 mg instead of morphine 10 mg.", DICTIONARY)
    assert facts["medicine.meant"] == "morphine"
    assert "medicine.given" not in facts


def test_two_varieties_of_one_brand_are_two_medicines():
    facts = stated_facts("Humalog given instead of Humalog Mix25.", DICTIONARY)
    assert (facts["medicine.given"], facts["medicine.meant"]) == ("Humalog", "Humalog Mix25")


@pytest.mark.parametrize(
    "text",
    [
        "Gave oxycodone instead of morphine because of her allergy.",
        "Oxycodone should be given instead of morphine in renal failure.",
        "Nearly gave oxycodone instead of morphine.",
        "Prescribed morphine, but oxycodone was not given.",
        "Morphine 10 mg prescribed, paracetamol 1 g given at six.",
        "Upper incisor chipped at intubation, grade 3 view.",
        "At risk of a pressure ulcer on the sacrum.",
        "Category 2 or 3 pressure ulcer.",
        "Pressure ulcer, category 2 or 3.",
        "Previous fall from bed at home.",
        "Fall witnessed: no",
        "SN 2 was on her break.",
    ],
)
def test_what_is_advised_avoided_past_or_unsettled_gives_nothing(text):
    assert stated_facts(text, DICTIONARY) == {}


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join))
def test_any_text_gives_only_known_facts(text):
    assert stated_facts(text, DICTIONARY).keys() <= FACTS.keys()
