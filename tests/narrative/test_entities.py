from narrative import EntityFinder
from narrative.cotraining import labelled_sentences, train
from tests.narrative.ward import DICTIONARY, FINDER


def names(finder, text):
    return [entity.name for entity in finder.find(text)]


def test_a_brand_is_named_for_its_drug():
    assert names(FINDER, "Clexane was late") == ["enoxaparin"]


def test_a_class_of_drugs_is_a_drug_unless_it_names_a_device():
    found = FINDER.find("Insulin and antibiotics were late, and the insulin pump was off.")
    assert [(entity.kind, entity.name) for entity in found] == [
        ("drug", "insulin"),
        ("drug", "antibiotic"),
        ("device", "insulin pump"),
    ]


def test_an_entity_carries_what_the_text_says_of_it():
    (rash,) = FINDER.find("No rash.")
    assert rash.assertion == "negated"


def test_a_phrase_can_be_taught_to_be_no_entity():
    assert names(EntityFinder(DICTIONARY, taught=[("rash", None)]), "A rash decision") == []


def test_the_tagger_adds_only_what_the_lists_lack():
    text = "Gave Zorb Forte and Clexane today"
    labelled = list(labelled_sentences(text, [((5, 15), "drug"), ((20, 27), "drug")]))
    finder = EntityFinder(DICTIONARY, tagger=train(labelled * 5))
    assert names(finder, text) == ["zorb forte", "enoxaparin"]
