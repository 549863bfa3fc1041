import pytest

from narrative import Assertions


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("No rash, fever or cough.", "cough", "negated"),
        ("She denies pain but has a rash.", "pain", "negated"),
        ("She denies pain but has a rash.", "rash", "affirmed"),
        ("History of falls. Fell today.", "falls", "historical"),
        ("History of falls and fell again in the night.", "fell", "affirmed"),
        ("He could have fallen.", "fallen", "hypothetical"),
        ("Did not use the bell and fell.", "fell", "affirmed"),
        ("No bed rails in place, fell out of bed.", "fell", "affirmed"),
        ("No slippers on and slipped, fracture to wrist.", "fracture", "affirmed"),
        ("Staff did not notice the pressure ulcer.", "pressure ulcer", "affirmed"),
        ("Pt with history of dementia had a fall today.", "fall", "affirmed"),
        ("No allergy band, anaphylaxis followed.", "anaphylaxis", "affirmed"),
        ("Walked without frame, fall in corridor.", "fall", "affirmed"),
        ("Not witnessed fall in bathroom.", "fall", "affirmed"),
        ("No improvement in hypoglycaemia.", "hypoglycaemia", "affirmed"),
        ("No rash, denies pain, history of falls.", "falls", "historical"),
        ("Pain: nil.", "Pain", "negated"),
        ("A fracture cannot be ruled out.", "fracture", "affirmed"),
        ("Fracture was ruled out.", "Fracture", "negated"),
    ],
)
def test_a_cue_reaches_only_the_words_that_it_is_about(text, words, expected):
    start = text.index(words)
    assert Assertions(text).of((start, start + len(words))) == expected
