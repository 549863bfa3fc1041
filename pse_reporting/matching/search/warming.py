"""Loading the text models and the published lessons before a request needs them."""

from pse_reporting.matching.search.lesson_matching import matching_lessons
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.cases import case_of_text
from pse_reporting.matching.text.identifiers import giveaways_in, identifier_finder

_SAMPLE = "Nurse Smith found the patient on the floor."


def load_text_models() -> None:
    """Some parts load at their first use, so each model is given a text. It is quick if nothing is new."""
    loaded_models.load_embedder()
    matching_lessons(case_of_text(_SAMPLE, {}))
    giveaways_in(_SAMPLE)
    identifier_finder()(_SAMPLE)
