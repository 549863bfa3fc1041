"""This machine's event-by-feature index, which is brought up to the newest change before each search.

The index holds term ids as they were tagged, and no counts or weights, so that a change to the taxonomy or
the weights needs no rebuild.
"""

import threading
import time
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from narrative.words import BUCKETS
from pse_reporting.events.models import Change
from pse_reporting.events.sight.referred import Referred
from pse_reporting.events.sight.scope import Scope
from pse_reporting.matching.search.index_rows import HARMS, ID_BITS, ROWS_A_CHUNK, live_rows, rows_of_events
from pse_reporting.matching.search.stored_index import StoredIndex, change_reached, is_compacted_from
from pse_reporting.remembering import remembered
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from similarity.columns import Snapshot
from similarity.measures import Scorer, TermCounts
from similarity.ranking import CaseBase
from similarity.space import Integers, Mask, TermRows
from similarity.texts import TextRows

_NO_ROWS = np.zeros(0, np.int64)


@dataclass(frozen=True)
class Filters:
    """Which events a search is narrowed to."""

    since: date | None = None
    until: date | None = None
    unit_id: int | None = None
    harm: str = ""


@dataclass(frozen=True)
class _RowConditions:
    """The conditions that `Scope.admits` asks about, answered for every row at once."""

    columns: Mapping[str, Any]

    def always(self) -> Mask:
        return np.ones(len(self.columns["event"]), dtype=bool)

    def on_units(self, unit_ids: frozenset[int | None]) -> Mask:
        found_there = np.isin(self.columns["unit"], [unit_id or 0 for unit_id in unit_ids])
        arose_there = np.isin(self.columns["arose_on"], [unit_id for unit_id in unit_ids if unit_id])
        return found_there | arose_there

    def among(self, event_ids: frozenset[int]) -> Mask:
        return np.isin(self.columns["event"], list(event_ids))

    def officers_only(self) -> Mask:
        return np.asarray(self.columns["officers_only"])

    def referred(self, to_teams: Referred) -> Mask:
        return self.among(to_teams.event_ids)


class Index:
    """One state of the index, with the counts of terms and words that scoring needs."""

    cases: CaseBase

    def __init__(self, snapshot: Snapshot, terms: Catalogue, earlier: "Index | None") -> None:
        self.snapshot = snapshot
        self.catalogue = terms
        columns = snapshot.arrays
        self._columns = columns
        self._term_rows = TermRows(columns["term_starts"], columns["terms"], columns["confidences"])
        self._text_rows = TextRows(
            columns["word_starts"], columns["words"], columns["vectors"], columns["scales"]
        )

        if earlier and earlier.catalogue is terms and snapshot.continues(earlier.snapshot):
            self._carry_counts_forward(earlier)
        elif earlier and earlier.catalogue is terms and is_compacted_from(snapshot, earlier.snapshot):
            self._carry_counts_past_compaction(earlier)
        else:
            self._count_afresh()

        scorer = Scorer(terms.space, self._term_counts)
        size = len(self._term_rows) - len(columns["superseded"])
        self.cases = CaseBase(
            scorer, self._term_rows, self._text_rows, self._cases_with_word, size, columns["recency"]
        )

    def _count_afresh(self) -> None:
        self._term_counts = TermCounts.of(self.catalogue.space, self._term_rows, _NO_ROWS)
        self._cases_with_word = np.zeros(BUCKETS, np.int32)
        self._count(np.flatnonzero(self._live), sign=1)

    def _carry_counts_forward(self, earlier: "Index") -> None:
        """Count only the rows that have been added or superseded since an earlier state of the same index."""
        self._term_counts = earlier._term_counts
        self._cases_with_word = earlier._cases_with_word.copy()
        added = np.arange(len(earlier._term_rows), len(self._term_rows))
        superseded = self._columns["superseded"][len(earlier._columns["superseded"]) :]
        self._count(added, sign=1)
        self._count(superseded, sign=-1)

    def _carry_counts_past_compaction(self, earlier: "Index") -> None:
        """Count only the rows that are live in one of the two and not in the other."""
        self._term_counts = earlier._term_counts
        self._cases_with_word = earlier._cases_with_word.copy()
        former_rows = self._columns["former_rows"]
        was_live = np.isin(former_rows, np.flatnonzero(earlier._live))
        kept = np.flatnonzero(was_live & self._live[: len(former_rows)])
        self._count(_live_rows_except(self._live, kept), sign=1)
        self._count(_live_rows_except(earlier._live, former_rows[kept]), sign=-1, source=earlier)

    def _count(self, rows: Integers, *, sign: int, source: "Index | None" = None) -> None:
        """`source` is the index that has these rows, if it is not this one."""
        source = source or self
        for start in range(0, len(rows), ROWS_A_CHUNK):
            chunk = rows[start : start + ROWS_A_CHUNK]
            in_chunk = TermCounts.of(self.catalogue.space, source._term_rows, chunk)
            self._term_counts = self._term_counts.plus(sign, in_chunk)
            np.add.at(self._cases_with_word, source._text_rows.words_in(chunk), np.int32(sign))

    @cached_property
    def _live(self) -> Mask:
        return live_rows(self.snapshot)

    def event_id(self, row: int) -> int:
        return int(self._columns["event"][row])

    def event_ids(self, rows: Integers) -> Integers:
        return np.asarray(self._columns["event"][rows], np.int64)

    def units(self, rows: Integers) -> Integers:
        """Each row's unit id, which is 0 for an event with no unit."""
        return np.asarray(self._columns["unit"][rows])

    def days(self, rows: Integers) -> Integers:
        """Each row's day, as an ordinal."""
        return np.asarray(self._columns["recency"][rows] >> ID_BITS)

    def harms(self, rows: Integers) -> set[str]:
        """The grades that any of the rows has."""
        return {HARMS[place] for place in np.unique(self._columns["harm"][rows])}

    def rows_of(self, event_ids: Collection[int]) -> Integers:
        return rows_of_events(self.snapshot, event_ids)

    def allowed(self, scope: Scope, filters: Filters) -> Mask:
        """The rows that `visible_to` and the filters let through."""
        mask: Mask = self._live & scope.admits(_RowConditions(self._columns))
        if filters.since or filters.until:
            first_day = (filters.since or date.min).toordinal()
            day_after_last = (filters.until or date.max).toordinal() + 1
            mask &= self._columns["recency"] >= first_day << ID_BITS
            mask &= self._columns["recency"] < day_after_last << ID_BITS
        if filters.unit_id:
            mask &= self._columns["unit"] == filters.unit_id
        if filters.harm:
            mask &= self.with_harm([filters.harm])
        return mask

    def with_harm(self, harms: Collection[str]) -> Mask:
        mask = np.zeros(len(self._columns["harm"]), dtype=bool)
        for harm in harms:
            mask |= self._columns["harm"] == HARMS.index(harm)
        return mask

    def before(self, day: date) -> Mask:
        """The rows of events that are known to have happened on an earlier day."""
        recency = self._columns["recency"]
        is_dated = recency >= date.min.toordinal() << ID_BITS
        return np.asarray(is_dated & (recency < day.toordinal() << ID_BITS))


def _live_rows_except(live: Mask, rows: Integers) -> Integers:
    others = live.copy()
    others[rows] = False
    return np.flatnonzero(others)


_opening = threading.Lock()
_latest: Index | None = None
_last_current_at = time.monotonic()


@remembered
def current_index() -> Index:
    """The index as of the newest change. A process keeps it for as long as nothing changes."""
    global _latest, _last_current_at
    with _opening:
        snapshot = StoredIndex().up_to_date(_latest.snapshot if _latest else None)
        # The catalogue is read second, so that it has every term that the index has.
        terms = catalogue()
        if _latest is None or _latest.catalogue is not terms or not snapshot.same_as(_latest.snapshot):
            _latest = Index(snapshot, terms, earlier=_latest)
        _last_current_at = time.monotonic()
        return _latest


def tidy_index() -> Index:
    """The same, compacted if that is due, as after any erasure. It can be slow, so no request calls it."""
    StoredIndex().compact_if_due(current_index().snapshot)
    return current_index()


def tidy_own_index() -> None:
    """Every worker runs this, since each machine has its own index, which must lose what is erased."""
    if StoredIndex().store.exists():
        tidy_index()


class IndexLag(NamedTuple):
    changes: int
    seconds: float


def index_lag() -> IndexLag:
    """How many changes this machine's index lacks, and the seconds since it was last known to lack none."""
    newest = Change.objects.last()
    reached = change_reached(_latest.snapshot) if _latest else 0
    if newest is None or newest.number <= reached:
        return IndexLag(changes=0, seconds=0)
    return IndexLag(changes=newest.number - reached, seconds=time.monotonic() - _last_current_at)
