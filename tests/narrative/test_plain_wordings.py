"""The starter dictionary gives everyday wordings their clinical words."""

import pytest

from narrative.dictionary import Dictionary, starter_entries

DICTIONARY = Dictionary(starter_entries())


@pytest.mark.parametrize(
    ("text", "clinical_word"),
    [
        ("She bled heavily after the birth", "haemorrhage"),
        ("He lost a lot of blood", "haemorrhage"),
        ("Found with low blood sugar", "hypoglycaemia"),
        ("Fell and broke her hip", "fractured"),
    ],
)
def test_an_everyday_wording_gains_its_clinical_word(text, clinical_word):
    assert clinical_word in DICTIONARY.in_plain_words(text).split()


@pytest.mark.parametrize("text", ["Verbally abusive to the receptionist", "History of alcohol abuse"])
def test_abuse_in_another_sense_does_not_read_as_safeguarding(text):
    assert "abus" not in DICTIONARY.in_plain_words(text)
