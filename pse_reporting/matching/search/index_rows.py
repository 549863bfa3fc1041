"""What the index holds of each event."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from django.db.models import QuerySet
from numpy.typing import DTypeLike

from pse_reporting.events.models import Annotation, Event, Harm, Report
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.loaded_models import reader
from pse_reporting.taxonomy.catalogue import catalogue
from similarity.space import CONFIRMED, Integers, TermRows, entries_of
from similarity.texts import Text, TextRows

ID_BITS = 32
HARMS = ["", *Harm.values]
RAGGED = {"terms": "term_starts", "confidences": "term_starts", "words": "word_starts"}


def columns(dimensions: int) -> dict[str, DTypeLike]:
    return {
        "event": np.uint32,
        "recency": np.int64,  # the day in the high bits and the event's id in the low
        "unit": np.int32,
        "harm": np.int8,
        "officers_only": np.bool_,
        "term_starts": np.int64,
        "terms": np.int32,
        "confidences": np.uint8,
        "word_starts": np.int64,
        "words": np.uint32,
        "vectors": np.dtype((np.int8, (max(dimensions, 1),))),
        "scales": np.float32,
        "superseded": np.int64,
    }


def index_rows(events: QuerySet[Event], model: str, dimensions: int) -> dict[str, Any]:
    rows = list(events.order_by("pk").values_list("pk", "day", "unit", "harm", "officers_only", "batch"))
    ids = [pk for pk, *_ in rows]
    terms: dict[int, dict[int, float]] = defaultdict(dict)
    annotations = Annotation.objects.filter(event__in=ids, removed_at=None).order_by()
    for event_id, term_id in annotations.values_list("event", "term"):
        terms[event_id][term_id] = 1

    texts = {}
    readings = Reading.objects.filter(event__in=ids).exclude(edition=Reading.OWED)
    found = list(readings.values_list("event", "words", "embedded_by", "vector", "suggestions"))
    axis_of = {pk: term.axis_id for pk, term in catalogue().terms.items()}
    for event_id, words, embedded_by, vector, suggestions in found:
        usable = vector if embedded_by == model else b""
        texts[event_id] = Text(np.frombuffer(words, np.uint32), np.frombuffer(usable, np.int8))
        tagged = {axis_of[term_id] for term_id in terms[event_id]}
        terms[event_id] |= {
            pk: min(confidence, 0.999) for pk, confidence in suggestions if axis_of[pk] not in tagged
        }
    # A report that has just been filed can be found by its words before the worker has read it.
    if unread := [pk for pk, *_, batch in rows if pk not in texts and not batch]:
        split = reader().split
        for event_id, narrative in Report.objects.filter(event__in=unread).values_list("event", "narrative"):
            texts[event_id] = Text(split(narrative).words, np.zeros(0, np.int8))

    term_rows = TermRows.of([terms[pk] for pk in ids])
    text_rows = TextRows.of([texts.get(pk) for pk in ids], max(dimensions, 1))
    return {
        "event": ids,
        "recency": [(day.toordinal() if day else 0) << ID_BITS | pk for pk, day, *_ in rows],
        "unit": [row[2] or 0 for row in rows],
        "harm": [HARMS.index(row[3]) for row in rows],
        "officers_only": [row[4] for row in rows],
        "term_starts": term_rows.starts,
        "terms": term_rows.terms,
        "confidences": term_rows.confidences,
        "word_starts": text_rows.starts,
        "words": text_rows.words,
        "vectors": text_rows.vectors,
        "scales": text_rows.scales,
    }


def rows_taken(held: Mapping[str, Any], rows: Integers) -> dict[str, Any]:
    """Some stored rows, in the form that `index_rows` gives."""
    taken = {name: held[name][rows] for name in held if name not in (*RAGGED, *RAGGED.values(), "superseded")}
    for name, starts in RAGGED.items():
        entries, owner = entries_of(held[starts], rows)
        taken[name], taken[starts] = held[name][entries], np.searchsorted(owner, np.arange(len(rows) + 1))
    return taken


def differing_events(held: Mapping[str, Any], fresh: Mapping[str, Any]) -> set[int]:
    """In their facts, their confirmed terms or their embeddings."""

    def confirmed(rows: Mapping[str, Any], n: int) -> set[int]:
        own = slice(*rows["term_starts"][n : n + 2])
        return set(rows["terms"][own][rows["confidences"][own] == CONFIRMED].tolist())

    facts = ("recency", "unit", "harm", "officers_only", "vectors")
    return {
        pk
        for n, pk in enumerate(fresh["event"])
        if confirmed(held, n) != confirmed(fresh, n)
        or not all(np.array_equal(held[name][n], fresh[name][n]) for name in facts)
    }
