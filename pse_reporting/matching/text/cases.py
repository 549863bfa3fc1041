"""Turning a text or an event into a case that can be matched."""

from collections.abc import Collection

import numpy as np

from narrative import Passage, Suggester
from narrative.embedding import quantise
from ontology import Tags
from pse_reporting.events.models import Event
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.loaded_models import reader, suggester
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from similarity import Case
from similarity.texts import Text

WORTH_MATCHING = 0.1


MATCHED_AN_AXIS = 4


def as_text(passage: Passage) -> Text:
    return Text(passage.words, quantise(passage.vector))


def for_matching(
    model: Suggester | None, passage: Passage, terms: Catalogue, axes: Collection[str] | None = None
) -> list[tuple[int, float]]:
    found = model.suggest(passage, MATCHED_AN_AXIS, axes) if model and axes != set() else []
    return [(terms.ids[s.axis, s.code], s.confidence) for s in found if s.confidence >= WORTH_MATCHING]


def case_of_text(text: str, tags: Tags, *, guarded: bool) -> Case:
    if not text.strip():
        return Case(tags)
    model, terms, reading = suggester(), catalogue(), reader()
    whole = reading.read(text)
    suggested = for_matching(model, reading.read(text, model.guard) if model and guarded else whole, terms)
    return Case(tags, terms.confidences(suggested), as_text(whole))


def reading_of(event: Event) -> Reading | None:
    reading: Reading | None = getattr(event, "reading", None)
    return reading if reading and reading.edition != Reading.OWED else None


def stored_case(event: Event, terms: Catalogue) -> Case:
    tags, reading = terms.tags(event.term_ids()), reading_of(event)
    if reading is None:
        return Case(tags)
    text = Text(np.frombuffer(reading.words, np.uint32), np.frombuffer(reading.vector, np.int8))
    return Case(tags, terms.confidences(reading.suggestions), text)


def case_of_event(event: Event) -> Case:
    """Read on the spot if the worker has not got to it."""
    case = stored_case(event, catalogue())
    return case if case.text else case_of_text(event.narrative, case.tags, guarded=True)
