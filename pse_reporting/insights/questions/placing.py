"""Whether a question counts events where they were found, or where they arose."""

from dataclasses import replace

from ontology.text import fold
from patterns.questions import By
from pse_reporting.events.models import SERIOUS_HARMS
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.events.selection import Selection
from pse_reporting.insights.questions.meanings import Piece
from pse_reporting.insights.questions.plain_words import PLACED_BY_WORD
from pse_reporting.insights.questions.question import Question


def placed(question: Question, pieces: list[Piece]) -> Question:
    """Unless it says otherwise, a ward's serious events are those that arose there."""
    said = [PLACED_BY_WORD.get(fold(piece.words)) for piece in pieces]
    usual = PlacedBy.AROSE if _is_of_a_places_serious_events(question) else PlacedBy.FOUND
    placed_by = next(filter(None, said), usual)
    return replace(
        question,
        selection=replace(question.selection, placed_by=placed_by),
        other=replace(question.other, placed_by=placed_by) if question.other else None,
    )


def _is_of_a_places_serious_events(question: Question) -> bool:
    selection = question.selection
    is_of_a_place = bool(selection.units) or question.by in (By.UNIT, By.SITE)
    return is_of_a_place and _is_only_of_serious_harm(selection)


def _is_only_of_serious_harm(selection: Selection) -> bool:
    if selection.harms:
        return set(selection.harms).issubset(SERIOUS_HARMS)
    return selection.least_harm in SERIOUS_HARMS
