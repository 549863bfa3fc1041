import numpy as np
import pytest

from narrative import Dictionary, Example, Reader, train_suggester
from narrative.storing import from_bytes, to_bytes
from ontology import Axis, Term
from tests.support import embedding_model

TERMS = [
    Term("fall", "Patient falls", definition="Someone ends up on the floor.", synonyms=("slipped",)),
    Term("bleed", "Hemorrhage/Bleeding", definition="Loss of blood from a vessel."),
    Term("pump", "Infusion pumps", definition="A device that delivers fluid fails."),
    Term("old", "Bleeding gums", retired=True),
]
TAXONOMY = {"X": Axis("X", TERMS)}
WORDS = Reader(Dictionary([]))


def codes(suggester, text, reader=WORDS):
    return [suggestion.code for suggestion in suggester.suggest(reader.read(text))]


def test_on_the_first_day_names_and_synonyms_suggest_and_say_why():
    suggester = train_suggester(TAXONOMY, [], WORDS)
    passage = WORDS.read("She SLIPPED in the corridor")
    best = suggester.suggest(passage)[0]
    assert (best.code, suggester.prompts(passage, best)) == ("fall", ["slipped"])
    assert codes(suggester, "bleeding gums") == ["bleed"]


def test_with_the_model_other_words_for_the_same_thing_suggest_too():
    reader = Reader(WORDS.dictionary, embedding_model())
    assert codes(train_suggester(TAXONOMY, [], reader), "The wound bled heavily", reader)[0] == "bleed"
    assert codes(train_suggester(TAXONOMY, [], WORDS), "The wound bled heavily") == []


@pytest.mark.parametrize("text", ["", "qwzx vbnm", "患者从床上摔下来"])
def test_when_unsure_it_offers_nothing(text):
    examples = [Example(WORDS.read("fell over"), {"X": ["fall"]})] * 50
    assert codes(train_suggester(TAXONOMY, examples, WORDS), text) == []


def test_it_learns_a_word_and_survives_storage():
    texts = {"pump": "the zorblax stopped", "fall": "the visitor toppled"}
    examples = [Example(WORDS.read(text), {"X": [code]}) for code, text in texts.items() for _ in range(6)]
    suggester = train_suggester(TAXONOMY, examples, WORDS)
    assert codes(suggester, "a zorblax")[0] == "pump"
    passage = WORDS.read("zorblax toppled")
    assert from_bytes(to_bytes(suggester)).suggest(passage) == suggester.suggest(passage)


def test_confidences_follow_how_often_a_tag_is_right():
    random = np.random.default_rng(0)
    rest = " ".join(f"filler{n}" for n in range(12))  # calibration is promised for whole reports
    odds = {"alpha": 0.9, "bravo": 0.6, "delta": 0.2}
    examples = [
        Example(
            WORDS.read(f"{word} w{random.integers(9)} {rest}"),
            {"X": ["fall" if random.random() < chance else "pump"]},
        )
        for word, chance in odds.items()
        for _ in range(300)
    ]
    suggester = train_suggester(TAXONOMY, examples, WORDS)
    for word, chance in odds.items():
        said = [
            s.confidence
            for n in range(9)
            for s in suggester.suggest(WORDS.read(f"{word} w{n} {rest}"))
            if s.code == "fall"
        ]
        assert np.mean(said) == pytest.approx(chance, abs=0.12)
