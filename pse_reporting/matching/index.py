"""This machine's event-by-feature index, brought up to the newest change before each search.

An edit appends a new row and marks the old one superseded. The index holds term ids as they were
tagged, and no counts or weights, so that a change to the taxonomy or the weights needs no rebuild.
"""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import numpy as np
from django.conf import settings
from django.db.models import Q, QuerySet

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Annotation, Change, Event, Harm
from pse_reporting.events.visibility import Scope, visible_to
from pse_reporting.taxonomy.queries import Catalogue, catalogue
from similarity.columns import ColumnStore, Snapshot
from similarity.measures import Scorer, TermCounts
from similarity.ranking import CaseBase
from similarity.space import Integers, Mask, TermRows

_COLUMNS = {
    "recency": np.int64,  # the day in the high bits and the event's id in the low
    "unit": np.int32,
    "harm": np.int8,
    "officers_only": np.bool_,
    "term_starts": np.int64,
    "terms": np.int32,
    "superseded": np.int64,
}
_ID_BITS = 40
_HARMS = ["", *Harm.values]
_CHUNK = 5_000
_MOST_CHANGES_TO_FOLLOW = 50_000


@dataclass(frozen=True)
class Filters:
    since: date | None = None
    until: date | None = None
    unit_id: int | None = None
    harm: str = ""


class Index:
    def __init__(self, snapshot: Snapshot, terms: Catalogue, earlier: "Index | None") -> None:
        self.snapshot = snapshot
        self.catalogue = terms
        self._columns = snapshot.arrays
        rows = TermRows(self._columns["term_starts"], self._columns["terms"])
        scorer = Scorer(terms.space, self._count(rows, earlier))
        self.cases = CaseBase(scorer, rows, self._columns["recency"])

    def _count(self, rows: TermRows, earlier: "Index | None") -> TermCounts:
        """Term counts, carried forward from the earlier state of the same index where there is one."""
        space, superseded = self.catalogue.space, self._columns["superseded"]
        if earlier and earlier.catalogue is self.catalogue and self.snapshot.continues(earlier.snapshot):
            added = np.arange(len(earlier.cases.terms), len(rows))
            dropped = superseded[len(earlier.snapshot.arrays["superseded"]) :]
            change = TermCounts.of(space, rows.take(added)) - TermCounts.of(space, rows.take(dropped))
            return earlier.cases.scorer.counts + change
        return TermCounts.of(space, rows.take(np.flatnonzero(self._live)))

    @cached_property
    def _live(self) -> Mask:
        return _live(self.snapshot)

    def event_id(self, row: int) -> int:
        return int(_event_ids(self._columns["recency"][row]))

    def rows_of(self, event_ids: Collection[int]) -> Integers:
        return _rows_of(self.snapshot, event_ids)

    def allowed(self, scope: Scope, filters: Filters) -> Mask:
        """The rows that `visible_to` and the filters let through."""
        mask, unit, recency = self._live.copy(), self._columns["unit"], self._columns["recency"]
        if not scope.everything:
            managed = np.isin(unit, list(scope.managed)) & ~self._columns["officers_only"]
            mask &= managed | np.isin(unit, [unit_id or 0 for unit_id in scope.overseen])
        if filters.since or filters.until:
            mask &= recency >= (filters.since or date.min).toordinal() << _ID_BITS
            mask &= recency < ((filters.until or date.max).toordinal() + 1) << _ID_BITS
        if filters.unit_id:
            mask &= unit == filters.unit_id
        if filters.harm:
            mask &= self._columns["harm"] == _HARMS.index(filters.harm)
        return mask


_opening = threading.Lock()
_latest: Index | None = None


def current_index() -> Index:
    global _latest
    with _opening:
        store = ColumnStore(settings.DATA_DIR / "index", _COLUMNS)
        snapshot = store.read()
        if not snapshot or snapshot.position != _position(Change.objects.last()):
            with store.write_lock():
                snapshot = _catch_up(store)
        terms = catalogue()  # read second, so that it has every term that the index has
        if not _latest or _latest.catalogue is not terms or not snapshot.same_as(_latest.snapshot):
            _latest = Index(snapshot, terms, _latest)
        return _latest


def _position(change: Change | None) -> str:
    return f"{change.number} {change.stamp}" if change else "0"


def _catch_up(store: ColumnStore) -> Snapshot:
    newest = Change.objects.last()
    snapshot, events = store.read(), visible_to(OPERATOR)
    changes = _changes_since(snapshot, newest) if snapshot else None
    if snapshot and changes is not None:
        event_ids = Q(pk__in=changes.exclude(event=None).values("event"))
        batches = list(changes.exclude(batch=None).values_list("batch", flat=True))
        events = events.filter(event_ids | Q(batch__in=batches) if batches else event_ids)
    else:
        snapshot = store.extend(store.blank(), {"term_starts": [0]})
    before = snapshot
    for ids, additions in _rows(events):
        additions["term_starts"] += len(snapshot.arrays["terms"])
        snapshot = store.extend(snapshot, additions | {"superseded": _rows_of(before, ids)})
    return store.publish(snapshot, _position(newest))


def _changes_since(snapshot: Snapshot, newest: Change | None) -> QuerySet[Change] | None:
    """None where the index must be rebuilt: it is another database's, far behind or mostly superseded."""
    reached = int(snapshot.position.split()[0])
    if (
        newest is None
        or snapshot.position != _position(Change.objects.filter(number=reached).first())
        or newest.number - reached > _MOST_CHANGES_TO_FOLLOW
        or len(snapshot.arrays["superseded"]) > max(_CHUNK, len(snapshot.arrays["recency"]) // 2)
    ):
        return None
    return Change.objects.filter(number__gt=reached, number__lte=newest.number)


def _rows(events: QuerySet[Event]) -> Iterator[tuple[list[int], dict[str, Any]]]:
    fields = events.order_by("pk").values_list("pk", "day", "unit", "harm", "officers_only")
    last = 0
    while chunk := list(fields.filter(pk__gt=last)[:_CHUNK]):
        ids, days, units, harms, officers_only = map(list, zip(*chunk, strict=True))
        last = ids[-1]
        terms = defaultdict(list)
        annotations = Annotation.objects.filter(event__in=ids, removed_at=None).order_by()
        for event_id, term_id in annotations.values_list("event", "term"):
            terms[event_id].append(term_id)
        rows = TermRows.of([terms[event_id] for event_id in ids])
        yield (
            ids,
            {
                "recency": [
                    (day.toordinal() if day else 0) << _ID_BITS | pk
                    for day, pk in zip(days, ids, strict=True)
                ],
                "unit": [unit or 0 for unit in units],
                "harm": [_HARMS.index(harm) for harm in harms],
                "officers_only": officers_only,
                "term_starts": rows.starts[1:],
                "terms": rows.terms,
            },
        )


def _event_ids(recency: Integers) -> Integers:
    return recency & ((1 << _ID_BITS) - 1)


def _live(snapshot: Snapshot) -> Mask:
    live = np.ones(len(snapshot.arrays["recency"]), dtype=bool)
    live[snapshot.arrays["superseded"]] = False
    return live


def _rows_of(snapshot: Snapshot, event_ids: Collection[int]) -> Integers:
    return np.flatnonzero(np.isin(_event_ids(snapshot.arrays["recency"]), list(event_ids)) & _live(snapshot))
