"""Turning a text or an event into a case that can be matched."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from narrative import Passage, Suggester
from narrative.embedding.vectors import quantise
from ontology import Tags
from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.name_guard import may_use_every_word, public_passage
from pse_reporting.remembering import remembered
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from similarity import Case
from similarity.texts import Text

_LEAST_CONFIDENCE_TO_MATCH = 0.1
_SUGGESTIONS_AN_AXIS = 4


def case_of_text(text: str, tags: Tags) -> Case:
    """Safe for anyone's text: every word is matched, but only the public ones suggest terms."""
    return replace(_untagged_case_of(text), tags=tags)


@remembered
def _untagged_case_of(text: str) -> Case:
    if not text.strip():
        return Case()
    suggester = loaded_models.suggester()
    whole = loaded_models.reader().read(text)
    if suggester is None:
        return Case(text=as_text(whole))
    public = public_passage(whole, suggester)
    return Case(suggested=_suggested_by_axis(suggester, public), text=as_text(whole))


def case_of_search(scope: Scope, text: str, tags: Tags) -> Case:
    """The same for a person's search, in which every word suggests terms if they may use them all."""
    suggester = loaded_models.suggester()
    if suggester and text.strip() and may_use_every_word(scope):
        whole = loaded_models.reader().read(text)
        return Case(tags, _suggested_by_axis(suggester, whole), as_text(whole))
    return case_of_text(text, tags)


def case_of_event(event: Event) -> Case:
    """The event's text is split and embedded on the spot if the worker has not got to it."""
    case = stored_case(event, catalogue())
    if case.text:
        return case
    return case_of_text(event.narrative, case.tags)


def stored_case(event: Event, terms: Catalogue) -> Case:
    """The event's tags, with its text and suggestions if the worker has made its reading."""
    tags = terms.tags(event.term_ids())
    reading = _finished_reading(event)
    if reading is None:
        return Case(tags)
    text = stored_text(reading.words, reading.vector)
    return Case(tags, terms.confidences(reading.suggestions), text)


def as_text(passage: Passage) -> Text:
    return Text(passage.words, quantise(passage.vector))


def stored_text(words: bytes | memoryview, vector: bytes | memoryview) -> Text:
    return Text(np.frombuffer(words, np.uint32), np.frombuffer(vector, np.int8))


def suggestions_to_match_on(
    suggester: Suggester, passage: Passage, terms: Catalogue, axes: Collection[str] | None = None
) -> list[tuple[int, float]]:
    """The id and the confidence of each term that is likely enough, on the given axes or else on all."""
    if axes is not None and not axes:
        return []
    return [
        (terms.ids[suggestion.axis, suggestion.code], suggestion.confidence)
        for suggestion in suggester.suggest(passage, _SUGGESTIONS_AN_AXIS, axes)
        if suggestion.confidence >= _LEAST_CONFIDENCE_TO_MATCH
    ]


def _suggested_by_axis(suggester: Suggester, passage: Passage) -> dict[str, dict[str, float]]:
    terms = catalogue()
    return terms.confidences(suggestions_to_match_on(suggester, passage, terms))


def _finished_reading(event: Event) -> Reading | None:
    try:
        reading = event.reading
    except Reading.DoesNotExist:
        return None
    return None if reading.edition == Reading.OWED else reading
