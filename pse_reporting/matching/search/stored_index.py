"""The index's files on this machine, and bringing them up to the newest change.

An edit appends a new row and marks the old one superseded.
"""

from collections.abc import Sequence

import numpy as np
from django.conf import settings

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import changed_between, erasures, is_recent
from pse_reporting.events.models import Change
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.search.index_rows import (
    ROWS_A_CHUNK,
    STARTS_OF,
    Rows,
    column_types,
    live_rows,
    rows_from_database,
    rows_from_snapshot,
    rows_of_events,
)
from pse_reporting.matching.text.loaded_models import stored_suggester
from similarity.columns import ColumnStore, Snapshot

# The files are written afresh when superseded rows are more than this many, and more than one row in ten.
_SUPERSEDED_ROWS_TOLERATED = 1_000
_ROWS_TO_EACH_SUPERSEDED = 10


class StoredIndex:
    """The files of the index for the embedding model that the suggester was trained with."""

    def __init__(self) -> None:
        trained = stored_suggester()
        self._embedder_name = trained.embedded_by if trained else ""
        self._dimensions = trained.dimensions if trained else 0
        folder = settings.DATA_DIR / "index"
        self.store = ColumnStore(folder, column_types(self._dimensions), self._embedder_name)

    def up_to_date(self, already_open: Snapshot | None) -> Snapshot:
        snapshot = self.store.read(already_open)
        if snapshot and snapshot.position == _position_of(Change.objects.last()):
            return snapshot
        with self.store.write_lock():
            return self._catch_up()

    def fresh_rows(self, event_ids: Sequence[int]) -> Rows:
        """What the index should hold of those of these events that are counted."""
        events = visible_to(OPERATOR).filter(pk__in=event_ids)
        return rows_from_database(events, self._embedder_name, self._dimensions)

    def _catch_up(self) -> Snapshot:
        newest = Change.objects.last()
        snapshot = self.store.read() or self.store.read_checked()
        if snapshot and newest and _can_follow(snapshot, newest):
            snapshot = self._follow(snapshot, newest)
        else:
            snapshot = self._with_new_rows(self._blank(), counted_event_ids())
        return self.store.publish(snapshot, _position_of(newest))

    def _follow(self, snapshot: Snapshot, newest: Change) -> Snapshot:
        reached = change_reached(snapshot)
        event_ids = _events_changed_between(reached, newest.number)
        # A superseded row would still hold the words that an erasure removed.
        must_forget = erasures(reached, newest.number).exists()
        snapshot = self._with_new_rows(snapshot, event_ids)
        if must_forget or _has_many_superseded_rows(snapshot):
            return self._without_superseded_rows(snapshot)
        return snapshot

    def _with_new_rows(self, snapshot: Snapshot, event_ids: Sequence[int]) -> Snapshot:
        superseded = rows_of_events(snapshot, event_ids)
        for start in range(0, len(event_ids), ROWS_A_CHUNK):
            chunk = event_ids[start : start + ROWS_A_CHUNK]
            snapshot = self._append(snapshot, self.fresh_rows(chunk))
        return self.store.extend(snapshot, {"superseded": superseded})

    def _without_superseded_rows(self, snapshot: Snapshot) -> Snapshot:
        live = np.flatnonzero(live_rows(snapshot))
        compacted = self._blank()
        for start in range(0, len(live), ROWS_A_CHUNK):
            chunk = live[start : start + ROWS_A_CHUNK]
            compacted = self._append(compacted, rows_from_snapshot(snapshot, chunk))
        return compacted

    def _blank(self) -> Snapshot:
        """An index of no rows, in which each column of starts has only its leading zero."""
        leading_zeros = {starts: [0] for starts in STARTS_OF.values()}
        return self.store.extend(self.store.blank(), leading_zeros)

    def _append(self, snapshot: Snapshot, rows: Rows) -> Snapshot:
        """The new rows' starts count from zero, so they are moved past the entries that are stored."""
        moved = dict(rows)
        for column, starts in STARTS_OF.items():
            moved[starts] = rows[starts][1:] + len(snapshot.arrays[column])
        return self.store.extend(snapshot, moved)


def counted_event_ids() -> list[int]:
    """The events that belong in the index."""
    return list(visible_to(OPERATOR).order_by("pk").values_list("pk", flat=True))


def change_reached(snapshot: Snapshot) -> int:
    """The number of the newest change that the snapshot has taken in."""
    return int(snapshot.position.split()[0])


def _position_of(change: Change | None) -> str:
    """The stamp tells apart the changes of two databases that have the same number."""
    return f"{change.number} {change.stamp}" if change else "0"


def _can_follow(snapshot: Snapshot, newest: Change) -> bool:
    """An index must be built afresh if it is another database's, has an undone import or is far behind."""
    reached = change_reached(snapshot)
    if snapshot.position != _position_of(Change.objects.filter(number=reached).first()):
        return False
    undone_imports = Change.objects.filter(number__gt=reached, batch__published=False)
    return not undone_imports.exists() and is_recent(reached, newest=newest.number)


def _events_changed_between(start: int, end: int) -> list[int]:
    event_ids, batches = changed_between(start, end)
    if not batches:
        return event_ids
    imported_ids = visible_to(OPERATOR).filter(batch__in=batches).values_list("pk", flat=True)
    return sorted({*event_ids, *imported_ids})


def _has_many_superseded_rows(snapshot: Snapshot) -> bool:
    rows = len(snapshot.arrays["event"])
    tolerated = max(_SUPERSEDED_ROWS_TOLERATED, rows // _ROWS_TO_EACH_SUPERSEDED)
    return len(snapshot.arrays["superseded"]) > tolerated
