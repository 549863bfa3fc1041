"""The index's files on this machine, and bringing them up to the newest change.

An edit appends a new row and marks the old one superseded. Only background work compacts the files.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from django.conf import settings

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import is_recent
from pse_reporting.events.models import Batch, Change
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
        snapshot = self.store.read(already_open) if already_open else self.store.read_checked()
        if snapshot and snapshot.position == _position_of(Change.objects.last()):
            return snapshot
        with self.store.write_lock():
            return self._publish_from(self.store.read(snapshot) or self.store.read_checked())

    def fresh_rows(self, event_ids: Sequence[int]) -> Rows:
        """What the index should hold of those of these events that are counted."""
        events = visible_to(OPERATOR).filter(pk__in=event_ids)
        return rows_from_database(events, self._embedder_name, self._dimensions)

    def compact_if_due(self, snapshot: Snapshot) -> None:
        """Write the files afresh without their superseded rows. Searches use the old ones meanwhile."""
        if not (_is_due_for_compaction(snapshot) or self.store.other_files(snapshot)):
            return
        with self.store.rewrite_lock():
            snapshot = self.up_to_date(snapshot)  # Another process may just have done it.
            compacted = self._without_superseded_rows(snapshot) if _is_due_for_compaction(snapshot) else None
            with self.store.write_lock():
                published = self.up_to_date(snapshot)
                if compacted and published.generation == snapshot.generation:
                    published = self._publish_from(replace(compacted, position=snapshot.position))
                self.store.delete_other_files(published)

    def _publish_from(self, snapshot: Snapshot | None) -> Snapshot:
        changes = _changes_to_follow(snapshot) if snapshot else None
        if snapshot and changes is not None:
            return self._follow(snapshot, changes)
        newest = Change.objects.last()
        rebuilt = self._with_new_rows(self._blank(), counted_event_ids())
        published = self.store.publish(rebuilt, _position_of(newest))
        self.store.delete_other_files(published)
        return published

    def _follow(self, snapshot: Snapshot, changes: Sequence[Change]) -> Snapshot:
        position = _position_of(changes[-1]) if changes else snapshot.position
        erasing = [change.number for change in changes if change.erases]
        snapshot = self._with_new_rows(snapshot, _events_in(changes))
        return self.store.publish(self.store.extend(snapshot, {"erasures": erasing}), position)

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
        origin = {"former_generation": [_number_of_generation(snapshot)], "former_rows": live}
        return self.store.extend(compacted, origin)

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


def _changes_to_follow(snapshot: Snapshot) -> list[Change] | None:
    """None if it must be built afresh: it is another database's, has an undone import or is far behind."""
    reached = change_reached(snapshot)
    changes = list(Change.objects.filter(number__gte=reached).order_by("number"))
    last_followed = changes.pop(0) if changes and changes[0].number == reached else None
    if snapshot.position != _position_of(last_followed):
        return None
    if changes and not is_recent(reached, newest=changes[-1].number):
        return None
    batch_ids = _batches_in(changes)
    if batch_ids and Batch.objects.filter(pk__in=batch_ids, published=False).exists():
        return None
    return changes


def _batches_in(changes: Sequence[Change]) -> list[int]:
    return [change.batch_id for change in changes if change.batch_id]


def _events_in(changes: Sequence[Change]) -> list[int]:
    event_ids = {event_id for change in changes for event_id in change.event_ids}
    batch_ids = _batches_in(changes)
    if batch_ids:
        event_ids.update(visible_to(OPERATOR).filter(batch__in=batch_ids).values_list("pk", flat=True))
    return sorted(event_ids)


def is_compacted_from(snapshot: Snapshot, earlier: Snapshot) -> bool:
    return _number_of_generation(earlier) in snapshot.arrays["former_generation"].tolist()


def _number_of_generation(snapshot: Snapshot) -> int:
    return int(snapshot.generation, 16)


def _is_due_for_compaction(snapshot: Snapshot) -> bool:
    if len(snapshot.arrays["erasures"]):
        return True
    rows = len(snapshot.arrays["event"])
    tolerated = max(_SUPERSEDED_ROWS_TOLERATED, rows // _ROWS_TO_EACH_SUPERSEDED)
    return len(snapshot.arrays["superseded"]) > tolerated
