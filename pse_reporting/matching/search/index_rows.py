"""What the index holds of each event."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet
from numpy.typing import DTypeLike

from pse_reporting.events.models import Annotation, Event, Harm, Report
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.cases import stored_text
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term
from similarity.columns import Snapshot
from similarity.space import Integers, Mask, TermRows, entries_of
from similarity.texts import Text, TextRows

ROWS_A_CHUNK = 5_000
# The recency column has the day in its high bits, and the event's id in this many low bits.
ID_BITS = 32
# The harm column holds a place in this list.
HARMS = ["", *Harm.values]
# These columns have any number of entries for a row. Another column says where each row's entries start.
STARTS_OF = {"terms": "term_starts", "confidences": "term_starts", "words": "word_starts"}
_ONE_ENTRY_A_ROW = ("event", "recency", "unit", "arose_on", "harm", "officers_only", "vectors", "scales")
# A confidence of 1 means that a person confirmed the term, so a suggestion must stay below it.
_MOST_SUGGESTED_CONFIDENCE = 0.999

# The values of some rows, by the name of each column.
Rows = dict[str, Any]


class _Facts(NamedTuple):
    pk: int
    day: date | None
    unit_id: int | None
    arose_on_id: int | None
    harm: str
    officers_only: bool
    batch_id: int | None


def column_types(dimensions: int) -> dict[str, DTypeLike]:
    return {
        "event": np.uint32,
        "recency": np.int64,
        "unit": np.int32,
        "arose_on": np.int32,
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
        # The changes that erased words which superseded rows still hold.
        "erasures": np.int64,
        # After a compaction: the generation that was copied, and where each copied row was in it.
        "former_generation": np.uint64,
        "former_rows": np.int64,
    }


def rows_from_database(events: QuerySet[Event], embedder_name: str, dimensions: int) -> Rows:
    facts = [_Facts(*values) for values in events.order_by("pk").values_list(*_Facts._fields)]
    event_ids = [event.pk for event in facts]
    confidences = _confirmed_terms(event_ids)
    texts = {}

    finished = Reading.objects.filter(event__in=event_ids).exclude(edition=Reading.OWED)
    readings = list(finished.values_list("event", "words", "embedded_by", "vector", "suggestions"))
    terms = catalogue().terms
    for event_id, words, embedded_by, vector, suggestions in readings:
        comparable_vector = vector if embedded_by == embedder_name else b""
        texts[event_id] = stored_text(words, comparable_vector)
        _add_suggestions(confidences[event_id], suggestions, terms)

    just_filed = [event.pk for event in facts if event.pk not in texts and not event.batch_id]
    texts.update(_words_without_vectors(just_filed))

    term_rows = TermRows.of([confidences[event_id] for event_id in event_ids])
    text_rows = TextRows.of([texts.get(event_id) for event_id in event_ids], max(dimensions, 1))
    return {
        "event": event_ids,
        "recency": [_recency(event) for event in facts],
        "unit": [event.unit_id or 0 for event in facts],
        "arose_on": [event.arose_on_id or 0 for event in facts],
        "harm": [HARMS.index(event.harm) for event in facts],
        "officers_only": [event.officers_only for event in facts],
        "term_starts": term_rows.starts,
        "terms": term_rows.terms,
        "confidences": term_rows.confidences,
        "word_starts": text_rows.starts,
        "words": text_rows.words,
        "vectors": text_rows.vectors,
        "scales": text_rows.scales,
    }


def _confirmed_terms(event_ids: Sequence[int]) -> defaultdict[int, dict[int, float]]:
    """For each event, a confidence of 1 under the id of each of its terms."""
    confidences: defaultdict[int, dict[int, float]] = defaultdict(dict)
    annotations = Annotation.objects.filter(event__in=event_ids, removed_at=None).order_by()
    for event_id, term_id in annotations.values_list("event", "term"):
        confidences[event_id][term_id] = 1
    return confidences


def _add_suggestions(
    confidences: dict[int, float], suggestions: list[tuple[int, float]], terms: Mapping[int, Term]
) -> None:
    """An axis may have been tagged since the reading was made, and its suggestions are then left out."""
    tagged_axes = {terms[term_id].axis_id for term_id in confidences}
    for term_id, confidence in suggestions:
        if terms[term_id].axis_id not in tagged_axes:
            confidences[term_id] = min(confidence, _MOST_SUGGESTED_CONFIDENCE)


def _words_without_vectors(event_ids: Sequence[int]) -> dict[int, Text]:
    """These let a report that has just been filed be found before the worker has made its reading."""
    if not event_ids:
        return {}
    reader = loaded_models.reader()
    narratives = Report.objects.filter(event__in=event_ids).values_list("event", "narrative")
    no_vector = np.zeros(0, np.int8)
    return {event_id: Text(reader.read(narrative).words, no_vector) for event_id, narrative in narratives}


def _recency(event: _Facts) -> int:
    day = event.day.toordinal() if event.day else 0
    return day << ID_BITS | event.pk


def rows_from_snapshot(snapshot: Snapshot, rows: Integers) -> Rows:
    """Some stored rows, in the form that `rows_from_database` gives."""
    columns = snapshot.arrays
    taken = {column: columns[column][rows] for column in _ONE_ENTRY_A_ROW}
    for column, starts in STARTS_OF.items():
        entries, row_of_entry = entries_of(columns[starts], rows)
        taken[column] = columns[column][entries]
        taken[starts] = np.searchsorted(row_of_entry, np.arange(len(rows) + 1))
    return taken


def live_rows(snapshot: Snapshot) -> Mask:
    """Which rows have not been superseded."""
    live = np.ones(len(snapshot.arrays["recency"]), dtype=bool)
    live[snapshot.arrays["superseded"]] = False
    return live


def rows_of_events(snapshot: Snapshot, event_ids: Collection[int]) -> Integers:
    """The live row of each of these events that has one, in the order of the rows."""
    rows = np.flatnonzero(np.isin(snapshot.arrays["event"], list(event_ids)))
    return rows[~np.isin(rows, snapshot.arrays["superseded"])]
