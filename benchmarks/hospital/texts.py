"""Narratives as long as real ones, each joined from model-written reports of one kind of event."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.harness.reference_data import rows_of
from narrative import Passage
from narrative.embedding.vectors import quantise, unit
from narrative.entities import Entity
from narrative.starter_texts import starter_texts
from pse_reporting.events.models import Event
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.cases import suggestions_to_match_on
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

TARGET_AXIS = "Safety target"
_SHARE_LIKE_THE_DEMOS = 0.5  # The demo has few kinds of event, so these make the common kinds.


@dataclass(frozen=True)
class Piece:
    """A short report, and what the product makes of it."""

    text: str
    term_ids: list[int]
    target_id: int
    passage: Passage
    entities: list[Entity]
    suggestions: list[tuple[int, float]]


@dataclass(frozen=True)
class Story:
    """Its reading is put together from those of its pieces, since reading 100,000 would take too long."""

    pieces: list[Piece]

    @property
    def opening(self) -> Piece:
        return self.pieces[0]

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def words(self) -> bytes:
        return np.unique(np.concatenate([piece.passage.words for piece in self.pieces])).tobytes()

    @property
    def vector(self) -> bytes:
        total = np.sum([piece.passage.vector for piece in self.pieces], axis=0)
        return quantise(unit(total)).tobytes()

    @property
    def entities(self) -> list[Entity]:
        by_name = {entity.name: entity for piece in self.pieces for entity in piece.entities}
        return list(by_name.values())


class Storyteller:
    """It draws on the demo's reports and the starter examples, and takes its lengths from MAUDE's."""

    def __init__(self, data: Path, chance: Random) -> None:
        self._chance = chance
        self._lengths = [len(row["narrative"]) for row in rows_of(data / "cases" / "maude" / "past.csv")]
        self._demos = _pieces_of(_demo_reports())
        self._starters = _pieces_of(_starter_examples())
        self._by_target = defaultdict(list)
        for piece in [*self._demos, *self._starters]:
            self._by_target[piece.target_id].append(piece)

    def tell(self) -> Story:
        openings = self._demos if self._chance.random() < _SHARE_LIKE_THE_DEMOS else self._starters
        opening = self._chance.choice(openings)
        pieces = [opening]
        characters_to_go = self._chance.choice(self._lengths) - len(opening.text)
        while characters_to_go > 0:
            piece = self._chance.choice(self._by_target[opening.target_id])
            pieces.append(piece)
            characters_to_go -= len(piece.text)
        return Story(pieces)


def _demo_reports() -> list[tuple[str, list[int]]]:
    events = Event.objects.prefetch_related("reports", "annotations").order_by("pk")
    return [(event.narrative, event.term_ids()) for event in events]


def _starter_examples() -> list[tuple[str, list[int]]]:
    id_by_code = dict(Term.objects.values_list("code", "pk"))
    return [(text.narrative, [id_by_code[code] for code in text.codes]) for text in starter_texts()]


def _pieces_of(tagged_texts: list[tuple[str, list[int]]]) -> list[Piece]:
    """Those with no term for what went wrong are left out."""
    terms = catalogue()
    reader = loaded_models.reader()
    finder = loaded_models.finder()
    suggester = loaded_models.suggester()
    assert suggester

    pieces = []
    for text, term_ids in tagged_texts:
        target_ids = [pk for pk in term_ids if terms.terms[pk].axis.name == TARGET_AXIS]
        if not target_ids:
            continue
        passage = reader.read(text)
        suggestions = suggestions_to_match_on(suggester, passage, terms)
        pieces.append(Piece(text, term_ids, target_ids[0], passage, list(finder.find(text)), suggestions))
    return pieces
