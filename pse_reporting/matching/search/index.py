"""This machine's event-by-feature index, brought up to the newest change before each search.

An edit appends a new row and marks the old one superseded. The index holds term ids as they were
tagged, and no counts or weights, so that a change to the taxonomy or the weights needs no rebuild.
"""

import threading
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
from django.conf import settings

from narrative.words import BUCKETS
from pse_reporting.events.models import Change
from pse_reporting.events.visibility import Scope
from pse_reporting.matching.search.index_catching_up import (
    _CHUNK,
    catch_up,
    change_reached,
    live_rows,
    position_of,
    rows_of_events,
)
from pse_reporting.matching.search.index_rows import (
    HARMS,
    ID_BITS,
    columns,
)
from pse_reporting.matching.text.loaded_models import stored_suggester
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from similarity.columns import ColumnStore, Snapshot
from similarity.measures import Scorer, TermCounts
from similarity.ranking import CaseBase
from similarity.space import Integers, Mask, TermRows
from similarity.texts import TextRows


@dataclass(frozen=True)
class Filters:
    since: date | None = None
    until: date | None = None
    unit_id: int | None = None
    harm: str = ""


@dataclass(frozen=True)
class _InIndex:
    """The conditions of the rule of sight, for every row at once."""

    columns: Mapping[str, Any]

    def always(self) -> Mask:
        return np.ones(len(self.columns["event"]), dtype=bool)

    def on_units(self, unit_ids: frozenset[int | None]) -> Mask:
        return np.isin(self.columns["unit"], [unit_id or 0 for unit_id in unit_ids])

    def among(self, event_ids: frozenset[int]) -> Mask:
        return np.isin(self.columns["event"], list(event_ids))

    def officers_only(self) -> Mask:
        return np.asarray(self.columns["officers_only"])


class Index:
    cases: CaseBase

    def __init__(self, snapshot: Snapshot, terms: Catalogue, earlier: "Index | None") -> None:
        self.snapshot = snapshot
        self.catalogue = terms
        self._columns = held = snapshot.arrays
        rows = TermRows(held["term_starts"], held["terms"], held["confidences"])
        texts = TextRows(held["word_starts"], held["words"], held["vectors"], held["scales"])

        # Counts are carried forward from the earlier state of the same index, where there is one.
        if earlier and earlier.catalogue is terms and snapshot.continues(earlier.snapshot):
            counts, with_word = earlier.cases.scorer.counts, earlier.cases.cases_with_word.copy()
            added = np.arange(len(earlier.cases.terms), len(rows))
            dropped = held["superseded"][len(earlier.snapshot.arrays["superseded"]) :]
        else:
            added, dropped = np.flatnonzero(self._live), np.zeros(0, np.int64)
            counts, with_word = TermCounts.of(terms.space, rows, dropped), np.zeros(BUCKETS, np.int32)
        for sign, changed in ((1, added), (-1, dropped)):
            for start in range(0, len(changed), _CHUNK):
                chunk = changed[start : start + _CHUNK]
                counts = counts.plus(sign, TermCounts.of(terms.space, rows, chunk))
                np.add.at(with_word, texts.words_in(chunk), np.int32(sign))
        size = len(rows) - len(held["superseded"])
        self.cases = CaseBase(Scorer(terms.space, counts), rows, texts, with_word, size, held["recency"])

    @cached_property
    def _live(self) -> Mask:
        return live_rows(self.snapshot)

    def event_id(self, row: int) -> int:
        return int(self._columns["event"][row])

    def event_ids(self, rows: Integers) -> Integers:
        return np.asarray(self._columns["event"][rows], np.int64)

    def units(self, rows: Integers) -> Integers:
        return np.asarray(self._columns["unit"][rows])

    def days(self, rows: Integers) -> Integers:
        """As ordinals."""
        return np.asarray(self._columns["recency"][rows] >> ID_BITS)

    def rows_of(self, event_ids: Collection[int]) -> Integers:
        return rows_of_events(self.snapshot, event_ids)

    def allowed(self, scope: Scope, filters: Filters) -> Mask:
        """The rows that `visible_to` and the filters let through."""
        unit = self._columns["unit"]
        recency = self._columns["recency"]
        mask: Mask = self._live & scope.admits(_InIndex(self._columns))
        if filters.since or filters.until:
            mask &= recency >= (filters.since or date.min).toordinal() << ID_BITS
            mask &= recency < ((filters.until or date.max).toordinal() + 1) << ID_BITS
        if filters.unit_id:
            mask &= unit == filters.unit_id
        if filters.harm:
            mask &= self._columns["harm"] == HARMS.index(filters.harm)
        return mask


_opening = threading.Lock()
_latest: Index | None = None
_current_at = time.monotonic()


def current_index() -> Index:
    global _latest, _current_at
    with _opening:
        store, model, dimensions = index_store()
        snapshot = store.read(_latest.snapshot if _latest else None)
        if not snapshot or snapshot.position != position_of(Change.objects.last()):
            with store.write_lock():
                snapshot = catch_up(store, model, dimensions)
        terms = catalogue()  # read second, so that it has every term that the index has
        if not _latest or _latest.catalogue is not terms or not snapshot.same_as(_latest.snapshot):
            _latest = Index(snapshot, terms, _latest)
        _current_at = time.monotonic()
        return _latest


def index_store() -> tuple[ColumnStore, str, int]:
    trained = stored_suggester()
    model, dimensions = (trained.embedded_by, trained.dimensions) if trained else ("", 0)
    return ColumnStore(settings.DATA_DIR / "index", columns(dimensions), model), model, dimensions


def index_lag() -> tuple[int, float]:
    """How many changes this machine's index lacks, and the seconds since it was last known to lack none."""
    newest, reached = Change.objects.last(), change_reached(_latest.snapshot) if _latest else 0
    behind = max(newest.number - reached, 0) if newest else 0
    return behind, time.monotonic() - _current_at if behind else 0
