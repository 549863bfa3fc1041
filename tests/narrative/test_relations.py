import pytest

from narrative.relations import relations_in
from narrative.sentences import sentence_spans, text_in


def triples(text):
    found = []
    for sentence in sentence_spans(text):
        for relation in relations_in(text, sentence):
            subject = text_in(text, relation.subject) if relation.subject else ""
            object_ = text_in(text, relation.object) if relation.object else ""
            found.append((subject, relation.normalised, object_))
    return found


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
    assert triples(text) == expected


def test_a_verb_after_a_relative_clause_goes_back_to_the_main_subject():
    text = "The nurse stopped the pump, which was leaking, and called the doctor."
    assert [subject for subject, _, _ in triples(text)] == ["The nurse", "the pump", "The nurse"]


def test_an_aside_between_commas_is_no_part_of_the_subject():
    text = "The patient, a frail man, was moved to the ward."
    assert triples(text) == [("The patient", "be move to", "the ward")]


def test_what_was_said_is_both_an_object_and_a_relation_of_its_own():
    text = "She said that the pump was empty."
    assert triples(text) == [("She", "say", "that the pump was empty"), ("the pump", "be", "empty")]
