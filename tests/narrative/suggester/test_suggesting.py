import numpy as np
import pytest

from narrative import Dictionary, Example, Reader, train_suggester
from narrative.starter_texts import starter_examples
from narrative.suggester.prompts import Prompts
from narrative.suggester.suggesting import Suggester, Suggestion
from ontology import Axis, Term, read_taxonomy, starter_taxonomy
from tests.support import embedding_model

TERMS = [
    Term("fall", "Patient falls", definition="Someone ends up on the floor.", synonyms=("slipped",)),
    Term("bleed", "Hemorrhage/Bleeding", definition="Loss of blood from a vessel."),
    Term("pump", "Infusion pumps", definition="A device that delivers fluid fails."),
    Term("old", "Bleeding gums", retired=True),
]
TAXONOMY = {"X": Axis("X", TERMS)}
READER = Reader(Dictionary([]))


def codes(suggester, text, reader=READER):
    return [suggestion.code for suggestion in suggester.suggest(reader.read(text))]


def example(text, code):
    return Example(READER.read(text), {"X": [code]})


@pytest.fixture(scope="module")
def on_the_first_day():
    return train_suggester(TAXONOMY, [], READER)


@pytest.fixture(scope="module")
def taught():
    pumps = [example("the zorblax stopped", "pump")] * 6
    falls = [example("the visitor toppled", "fall")] * 6
    return train_suggester(TAXONOMY, pumps + falls, READER)


def test_on_the_first_day_a_synonym_suggests_its_term(on_the_first_day):
    assert codes(on_the_first_day, "She SLIPPED in the corridor")[0] == "fall"


def test_a_suggestion_says_which_words_prompted_it(on_the_first_day):
    passage = READER.read("She SLIPPED in the corridor")
    best = on_the_first_day.suggest(passage)[0]
    assert Prompts(on_the_first_day, passage).of(best) == ["slipped"]


def test_a_retired_term_is_never_suggested(on_the_first_day):
    assert codes(on_the_first_day, "bleeding gums") == ["bleed"]


def test_with_the_model_other_words_for_the_same_thing_suggest_too():
    reader = Reader(READER.dictionary, embedding_model())
    assert codes(train_suggester(TAXONOMY, [], reader), "The wound bled heavily", reader)[0] == "bleed"


def test_without_the_model_other_words_suggest_nothing(on_the_first_day):
    assert codes(on_the_first_day, "The wound bled heavily") == []


@pytest.mark.parametrize("text", ["", "qwzx vbnm", "患者从床上摔下来"])
def test_when_unsure_it_offers_nothing(text):
    examples = [example("fell over", "fall")] * 50
    assert codes(train_suggester(TAXONOMY, examples, READER), text) == []


def test_it_learns_a_word_from_examples(taught):
    assert codes(taught, "a zorblax")[0] == "pump"


def test_it_suggests_the_same_after_storage(taught):
    passage = READER.read("zorblax toppled")
    assert Suggester.from_bytes(taught.to_bytes()).suggest(passage) == taught.suggest(passage)


def test_confidences_follow_how_often_a_tag_is_right():
    random = np.random.default_rng(0)
    filler = " ".join(f"filler{number}" for number in range(12))  # Calibration is promised for whole reports.
    chance_of_fall = {"alpha": 0.9, "bravo": 0.6, "delta": 0.2}
    examples = []
    for word, chance in chance_of_fall.items():
        for _ in range(300):
            text = f"{word} w{random.integers(9)} {filler}"
            examples.append(example(text, "fall" if random.random() < chance else "pump"))

    suggester = train_suggester(TAXONOMY, examples, READER)

    for word, chance in chance_of_fall.items():
        suggestions = []
        for variant in range(9):
            suggestions += suggester.suggest(READER.read(f"{word} w{variant} {filler}"))
        confidences = [suggestion.confidence for suggestion in suggestions if suggestion.code == "fall"]
        assert np.mean(confidences) == pytest.approx(chance, abs=0.12)


def test_the_starter_taxonomy_comes_with_tagged_examples():
    _, tags = starter_examples(starter_taxonomy())[0]
    assert tags["Safety target"]


def test_a_word_that_is_mostly_found_without_a_term_is_not_quoted_for_it():
    taxonomy = starter_taxonomy()
    at_night = [("moonlight kettle", {"Contributing factors": ["CF30"]})] * 6
    by_day = [(f"kettle number{number}", {"Contributing factors": ["CF02"]}) for number in range(20)]
    examples = [Example(READER.read(text), tags) for text, tags in at_night + by_day]
    suggester = train_suggester(taxonomy, examples, READER)

    night = Suggestion("Contributing factors", "CF30", 0.5)
    assert Prompts(suggester, READER.read("moonlight kettle")).of(night) == ["moonlight"]
    assert Prompts(suggester, READER.read("kettle")).of(night) == []


def test_a_hospitals_own_term_gets_no_examples_of_a_starter_term_with_its_code():
    def has_examples(taxonomy):
        return any("ST98" in tags["Safety target"] for _, tags in starter_examples(taxonomy))

    own_term = b"axis,code,label,definition\nSafety target,ST98,Car parking,Trouble with parking\n"
    assert has_examples(starter_taxonomy())
    assert not has_examples(read_taxonomy(own_term, onto=starter_taxonomy()))


def test_another_taxonomy_gets_no_starter_examples():
    assert starter_examples(TAXONOMY) == []


def test_a_stray_word_of_a_name_is_not_quoted_for_its_term():
    night = Term("night", "Night", synonyms=("early hours",))
    suggester = train_suggester({"X": Axis("X", [night, *TERMS])}, [], READER)
    suggestion = Suggestion("X", "night", 0.5)
    assert Prompts(suggester, READER.read("early warning score")).of(suggestion) == []
    assert Prompts(suggester, READER.read("in the early hours")).of(suggestion) == ["early", "hours"]
