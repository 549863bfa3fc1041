from datetime import time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrative import Assertions, Dictionary, EntityFinder, Reader, find_identifiers
from narrative.dictionary import starter_entries
from narrative.relations import relations
from narrative.timeline import timeline

DICTIONARY = Dictionary(starter_entries())
FINDER = EntityFinder(DICTIONARY)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Frozen section exam showed a fibroadenoma.", [("Frozen section exam", "show", "a fibroadenoma")]),
        ("The drain was then placed in the wound.", [("The drain", "be place in", "the wound")]),
        ("The skin was cleaned and closed.", [("The skin", "be clean", ""), ("The skin", "be close", "")]),
        ("Found on floor. Doctor informed.", [("", "be find on", "floor"), ("Doctor", "inform", "")]),
        ("Blood loss: minimal", [("Blood loss", "be", "minimal")]),
    ],
)
def test_relations_cover_passives_and_fragments(text, expected):
    def words(span):
        return text[slice(*span)] if span else ""

    assert [
        (words(each.subject), each.normalised, words(each.object)) for each in relations(text)
    ] == expected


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
def test_assertions(text, words, expected):
    start = text.index(words)
    assert Assertions(text).of((start, start + len(words))) == expected


def test_only_a_denied_or_past_condition_is_kept_from_suggestions():
    def read(text):
        return " ".join(sentence.plain for sentence in Reader(DICTIONARY).split(text).sentences)

    assert "rash" not in read("No rash") and "falls" not in read("History of falls")
    assert "fallen" in read("Could have fallen") and "wrong dose" in read("Almost gave the wrong dose")
    assert "insulin" in read("No insulin was given") and "wristband" in read("She had no wristband")


def test_a_night_runs_past_midnight_whatever_the_order_told():
    text = "Found sweaty at 02:10. Lantus was given at 7.20pm. The doctor came at 0230 and gave 1000 ml."
    steps = timeline(text, FINDER)
    assert [(step.clock, step.kind) for step in steps] == [
        (time(19, 20), "activity"),
        (time(2, 10), "observation"),
        (time(2, 30), "activity"),
        (None, "activity"),
    ]
    assert steps[0].types == {"drug"}


def test_several_days_keep_their_order_and_fragments_are_observations():
    text = (
        "On Monday at 10:00 a catheter was inserted. On Wednesday at 08:00 pt developed fever. "
        "Denies pain. BP 80/40."
    )
    steps = timeline(text, FINDER)
    assert [step.span for step in steps] == sorted(step.span for step in steps)
    assert [(step.kind[0], step.assertion[0]) for step in steps] == [
        ("a", "a"),
        ("o", "a"),
        ("o", "n"),
        ("o", "a"),
    ]


def test_names_as_wards_write_them():
    text = "SMITH, John (Pt J.S., 92F) left Willow on 3rd March. Spoke to sarah. Clopixol Acuphase given."
    found = find_identifiers(text, FINDER.is_clinical, places={"willow"})
    assert [each.text for each in found] == ["SMITH, John", "J.S.", "92", "Willow", "3rd March", "sarah"]


def test_identifiers_are_found_and_clinical_words_left_alone():
    text = (
        "Mrs Okafor (MRN 4471902, 93 years old) came from St Anne's Hospital on 3 March 2025. "
        "Priya rang 0161 496 0123. "
        "She has Parkinson's, a Foley catheter and a Glasgow Coma Scale of 14, and had Lantus "
        "12000 units and Warfarin 5 mg."
    )
    assert [each.text for each in find_identifiers(text, FINDER.is_clinical)] == [
        "Mrs Okafor",
        "4471902",
        "93",
        "St Anne's Hospital",
        "3 March 2025",
        "Priya",
        "0161 496 0123",
    ]


PIECES = [
    "was",
    "not",
    "and",
    ",",
    ".",
    ":",
    "the",
    "fell",
    "Mr",
    "10:30",
    "which",
    "that",
    "given",
    "\n",
    "(",
    "中",
]


@given(st.lists(st.sampled_from(PIECES)).map(" ".join) | st.text())
def test_any_text_is_read_and_every_span_lies_in_it(text):
    found = [*timeline(text, FINDER), *FINDER.find(text), *find_identifiers(text, own=True)]
    assert all(0 <= each.span[0] < each.span[1] <= len(text) for each in found)
