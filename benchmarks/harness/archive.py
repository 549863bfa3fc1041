"""A synthetic archive with the real sets' spread of terms and words, copied straight into the database."""

import csv
import io
import json
from collections.abc import Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from django.db import connection, connections, transaction
from django.db.models import Model
from numpy.random import Generator

from benchmarks.harness.reference_data import labels_of, rows_of
from narrative.embedding import quantise, unit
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
_CHUNK = 20_000
_TOPICS = 500
_UNTAGGED = 0.2


class Spread:
    """Each event takes a real report's term set on each axis, and half its words from each of two more."""

    def __init__(self, data: Path, random: Generator) -> None:
        model = embedder()
        if model is None:
            raise SystemExit("This needs the embedding model.")
        self.random, self.model = random, model
        self.texts: list[str] = []
        self.term_sets: list[list[list[int]]] = []
        for folder in sorted((data / "cases").iterdir()):
            file = (folder / "taxonomy.csv").read_bytes()
            revise_taxonomy(curator=OPERATOR, revise=lambda stored, file=file: read_taxonomy(file, stored))  # type: ignore[misc]
            labels, ids = list(labels_of(folder / "past.csv").values()), catalogue().ids
            self.term_sets += [
                [[ids[axis, code] for code in row[axis]] for row in labels] for axis in labels[0]
            ]
            self.texts += [row["narrative"] for row in rows_of(folder / "past.csv")]
        split = reader().split
        self.words = [split(text).words for text in self.texts]
        self.topics = unit(random.normal(size=(_TOPICS, model.dimensions)))

    def terms(self) -> tuple[list[int], list[tuple[int, float]]]:
        """Confirmed terms, and a few suggestions for every axis."""
        draws = self.random.random(1 + 7 * len(self.term_sets)).tolist()
        suggested: dict[int, float] = {}
        confirmed, is_tagged = [], draws.pop() >= _UNTAGGED
        for sets in self.term_sets:
            confirmed += sets[int(draws.pop() * len(sets))] if is_tagged else []
            for _ in range(3):
                confidence = round(0.1 + 0.85 * draws.pop() ** 2, 2)
                suggested |= dict.fromkeys(sets[int(draws.pop() * len(sets))][:1], confidence)
        return confirmed, list(suggested.items())

    def word_set(self) -> bytes:
        one, other = (self.words[n] for n in self.random.integers(len(self.words), size=2))
        return np.union1d(one[::2], other[1::2]).tobytes()

    def vectors(self, count: int) -> Any:
        """A share in common, a topic and noise: cosines of about 0.3, and 0.6 within a topic."""
        noise = unit(self.random.standard_normal((count, self.model.dimensions), np.float32))
        return quantise(
            self.topics[0] + self.topics[self.random.integers(_TOPICS, size=count)] + 1.15 * noise
        )


def use_database(socket_folder: str, folder: Path) -> None:
    """Point this process at another data folder, and at its embedded database or a PostgreSQL server."""
    connection.close()
    del connections["default"]
    postgres = {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": "pse",
        "USER": "pse",
        "HOST": socket_folder,
        "OPTIONS": {},
    }
    connections.settings["default"].update(postgres if socket_folder else {"NAME": folder / "pse.sqlite3"})
    settings.DATA_DIR = folder


def load_archive(data: Path, events: int) -> Spread:
    spread = Spread(data, np.random.default_rng(0))
    site = Site.objects.create(name="Site")
    units = [Unit.objects.create(site=site, name=f"Unit {n}").pk for n in range(UNITS)]
    for first in range(1, events + 1, _CHUNK):
        ids = range(first, min(first + _CHUNK, events + 1))
        facts = {
            pk: {
                "occurred_on": date(2015, 1, 1) + timedelta(3650 * pk // events),
                "unit_id": units[pk % UNITS],
            }
            for pk in ids
        }
        terms, vectors = {pk: spread.terms() for pk in ids}, spread.vectors(len(ids))
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute("SET LOCAL session_replication_role = replica")  # skips the foreign key checks
            _copy(Event, [{"id": pk, "reference": f"S{pk}", "status": "closed"} | facts[pk] for pk in ids])
            _copy(
                Report,
                [
                    {"event_id": pk, "narrative": spread.texts[pk % len(spread.texts)][:300]} | facts[pk]
                    for pk in ids
                ],
            )
            _copy(
                Annotation,
                [
                    {"event_id": pk, "term_id": term, "source": "import"}
                    for pk in ids
                    for term in terms[pk][0]
                ],
            )
            readings = [
                {
                    "event_id": pk,
                    "edition": 1,
                    "finder_edition": 1,
                    "words": spread.word_set(),
                    "embedded_by": spread.model.name,
                    "vector": vector.tobytes(),
                    "suggestions": json.dumps(terms[pk][1]),
                }
                for pk, vector in zip(ids, vectors, strict=True)
            ]
            _copy(Reading, readings)
    with transaction.atomic(), connection.cursor() as cursor:
        record_change(derived=True)
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence('events_event', 'id'), %s)", [events])
            cursor.execute("ANALYZE")
    return spread


def _copy(model: type[Model], rows: Sequence[dict[str, Any]]) -> None:
    """Columns that the rows leave out get the model's defaults."""
    defaults = {
        str(field.column): field.get_default()
        for field in model._meta.concrete_fields
        if field.column not in rows[0] and not (field.null or field.primary_key or field.generated)
    }
    rest = [json.dumps(value) if isinstance(value, dict | list) else value for value in defaults.values()]
    table, whole = (
        f"{model._meta.db_table} ({', '.join([*rows[0], *defaults])})",
        [[*row.values(), *rest] for row in rows],
    )
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(whole[0]))})", whole)
            return
        text = io.StringIO()
        csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(
            [rf"\x{value.hex()}" if isinstance(value, bytes) else value for value in row] for row in whole
        )
        text.seek(0)
        cursor.copy_expert(f"COPY {table} FROM STDIN CSV", text)
