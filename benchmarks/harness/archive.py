"""A synthetic archive with the real sets' spread of terms and words, copied straight into the database."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np
from django.db import connection, transaction
from numpy.random import Generator

from benchmarks.harness.database import continue_ids_of, copy_rows
from benchmarks.harness.reference_data import labels_of, rows_of
from narrative.embedding.vectors import quantise, unit
from ontology import read_taxonomy
from pse_reporting.accounts.models import Site, Unit
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Annotation, Event, Report
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.loaded_models import embedder, reader
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.publishing import revise_taxonomy

UNITS = 40
_EVENTS_A_CHUNK = 20_000
_FIRST_DAY = date(2015, 1, 1)
_DAYS = 3650
_NARRATIVE_CHARACTERS = 300
_TOPICS = 500
_NOISE = 1.15  # beside a topic's vector, whose length is 1
_UNTAGGED_SHARE = 0.2
_SUGGESTIONS_AN_AXIS = 3
# One draw picks the confirmed terms, and each suggestion takes one for its confidence and one for its term.
_DRAWS_AN_AXIS = 1 + 2 * _SUGGESTIONS_AN_AXIS
_LOWEST_CONFIDENCE = 0.1
_RANGE_OF_CONFIDENCE = 0.85

# The ids of the terms that each real report has on one axis.
_TermSets = list[list[int]]


@dataclass(frozen=True)
class DrawnTerms:
    confirmed: list[int]
    confidence_by_suggestion: dict[int, float]


class EventSampler:
    """Draws the terms, words and vectors of synthetic events from those of the real reports."""

    def __init__(self, data: Path, random: Generator) -> None:
        model = embedder()
        if model is None:
            raise SystemExit("This needs the embedding model.")
        self.model = model
        self.random = random

        self.texts: list[str] = []
        self._term_sets_by_axis: list[_TermSets] = []
        for folder in sorted((data / "cases").iterdir()):
            _publish_taxonomy(folder / "taxonomy.csv")
            self._term_sets_by_axis += _term_sets_by_axis(folder / "past.csv")
            self.texts += [row["narrative"] for row in rows_of(folder / "past.csv")]

        read = reader().read
        self._words_by_text = [read(text).words for text in self.texts]
        self._topics = unit(random.normal(size=(_TOPICS, model.dimensions)))

    def draw_terms(self) -> DrawnTerms:
        """On each axis, one real report's terms are confirmed, and a few others' are suggested."""
        # One call to the generator is much faster than a call for each number.
        draws = self.random.random(1 + _DRAWS_AN_AXIS * len(self._term_sets_by_axis)).tolist()

        def pick(term_sets: _TermSets) -> list[int]:
            return term_sets[int(draws.pop() * len(term_sets))]

        is_tagged = draws.pop() >= _UNTAGGED_SHARE
        confirmed = []
        suggested = {}
        for term_sets in self._term_sets_by_axis:
            if is_tagged:
                confirmed += pick(term_sets)
            for _ in range(_SUGGESTIONS_AN_AXIS):
                confidence = round(_LOWEST_CONFIDENCE + _RANGE_OF_CONFIDENCE * draws.pop() ** 2, 2)
                terms = pick(term_sets)
                if terms:
                    suggested[terms[0]] = confidence
        return DrawnTerms(confirmed, suggested)

    def draw_words(self) -> bytes:
        """Half the words of each of two real reports."""
        first, second = self.random.integers(len(self._words_by_text), size=2)
        even_words = self._words_by_text[first][::2]
        odd_words = self._words_by_text[second][1::2]
        return np.union1d(even_words, odd_words).tobytes()

    def draw_vectors(self, count: int) -> Any:
        """A share in common, a topic and noise give cosines of about 0.3, and 0.6 within a topic."""
        noise = unit(self.random.standard_normal((count, self.model.dimensions), np.float32))
        common = self._topics[0]
        topics = self._topics[self.random.integers(_TOPICS, size=count)]
        return quantise(common + topics + _NOISE * noise)


def _publish_taxonomy(path: Path) -> None:
    content = path.read_bytes()
    revise_taxonomy(curator=OPERATOR, revise=lambda stored: read_taxonomy(content, stored))


def _term_sets_by_axis(path: Path) -> list[_TermSets]:
    reports = list(labels_of(path).values())
    term_ids = catalogue().ids
    by_axis = []
    for axis in reports[0]:
        term_sets = []
        for report in reports:
            term_sets.append([term_ids[axis, code] for code in report[axis]])
        by_axis.append(term_sets)
    return by_axis


def load_archive(data: Path, event_count: int) -> EventSampler:
    """Store this many closed events, spread evenly over the units and over ten years."""
    sampler = EventSampler(data, np.random.default_rng(0))
    site = Site.objects.create(name="Site")
    unit_ids = [Unit.objects.create(site=site, name=f"Unit {number}").pk for number in range(UNITS)]

    all_ids = range(1, event_count + 1)
    for start in range(0, event_count, _EVENTS_A_CHUNK):
        event_ids = all_ids[start : start + _EVENTS_A_CHUNK]
        _load_chunk(sampler, event_ids, unit_ids, event_count)

    continue_ids_of(Event)
    with transaction.atomic(), connection.cursor() as cursor:
        record_change(derived=True)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")
    return sampler


def _load_chunk(sampler: EventSampler, event_ids: range, unit_ids: Sequence[int], event_count: int) -> None:
    drawn_terms = [sampler.draw_terms() for _ in event_ids]
    vectors = sampler.draw_vectors(len(event_ids))

    events = []
    reports = []
    annotations = []
    readings = []
    for event_id, terms, vector in zip(event_ids, drawn_terms, vectors, strict=True):
        facts = {
            "occurred_on": _FIRST_DAY + timedelta(days=_DAYS * event_id // event_count),
            "unit_id": unit_ids[event_id % UNITS],
        }
        text = sampler.texts[event_id % len(sampler.texts)]
        events.append({"id": event_id, "reference": f"S{event_id}", "status": "closed", **facts})
        reports.append({"event_id": event_id, "narrative": text[:_NARRATIVE_CHARACTERS], **facts})
        for term_id in terms.confirmed:
            annotations.append({"event_id": event_id, "term_id": term_id, "source": "import"})
        readings.append(
            {
                "event_id": event_id,
                "edition": 1,
                "finder_edition": 1,
                "words": sampler.draw_words(),
                "embedded_by": sampler.model.name,
                "vector": vector.tobytes(),
                "suggestions": json.dumps(list(terms.confidence_by_suggestion.items())),
            }
        )

    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # This skips the checks of foreign keys.
            cursor.execute("SET LOCAL session_replication_role = replica")
        copy_rows(Event, events)
        copy_rows(Report, reports)
        copy_rows(Annotation, annotations)
        copy_rows(Reading, readings)
