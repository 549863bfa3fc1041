import pytest

from narrative import Reader
from narrative.words import hashes
from tests.narrative.ward import DICTIONARY
from tests.support import embedding_model

READER = Reader(DICTIONARY)


def plain(text):
    return " ".join(sentence.plain for sentence in READER.read(text).sentences)


@pytest.mark.parametrize(("text", "condition"), [("No rash", "rash"), ("History of falls", "falls")])
def test_a_denied_or_past_condition_is_kept_from_suggestions(text, condition):
    assert condition not in plain(text)


@pytest.mark.parametrize(
    ("text", "words"), [("Could have fallen", "fallen"), ("Almost gave the wrong dose", "wrong dose")]
)
def test_what_nearly_happened_still_counts(text, words):
    assert words in plain(text)


@pytest.mark.parametrize(
    ("text", "thing"), [("No insulin was given", "insulin"), ("She had no wristband", "wristband")]
)
def test_a_missing_medicine_or_device_still_counts(text, thing):
    assert thing in plain(text)


def test_a_titled_name_is_kept_from_suggestions():
    assert plain("Then Mrs Okafor fell") == "then fell"


def test_a_titled_name_can_still_be_searched_for():
    passage = READER.read("Then Mrs Okafor fell")
    assert set(hashes("Okafor")) <= set(passage.words.tolist())


def test_a_guarded_passage_has_only_the_allowed_words():
    passage = READER.read("Okafor slipped, and Mr Smith fell").only(set(hashes("slipped fell")))
    assert set(passage.words.tolist()) == set(hashes("slipped fell"))


def test_a_guarded_passage_does_not_bring_back_a_denied_condition():
    passage = READER.read("Slipped. No rash.").only(set(hashes("slipped rash")))
    assert [sentence.plain for sentence in passage.sentences] == ["slipped"]


def test_the_end_of_a_long_report_counts_as_much_as_its_start():
    reader = Reader(DICTIONARY, embedding_model())
    filler = "the ward round went on as usual " * 300
    ending = " The infusion pump overdosed the patient with morphine." * 40
    longer = reader.read(filler + ending)
    topic = reader.read("opioid overdose from a pump")
    assert longer.vector @ topic.vector > reader.read(filler).vector @ topic.vector + 0.1
    assert set(hashes("morphine")) <= set(longer.words.tolist())


@pytest.mark.parametrize("text", ["", "患者从床上摔下来了", "Пациент упал с кровати ночью"])  # noqa: RUF001
def test_a_text_that_the_model_cannot_read_has_words_but_no_embedding(text):
    passage = Reader(DICTIONARY, embedding_model()).read(text)
    assert not passage.vector.any()
    assert bool(len(passage.words)) == bool(text)
