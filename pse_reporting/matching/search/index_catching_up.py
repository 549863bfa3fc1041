"""Bringing the stored index up to the newest change."""

from collections.abc import Collection
from typing import Any

import numpy as np

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import changed_between, erasures, is_recent
from pse_reporting.events.models import Change
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.search.index_rows import (
    RAGGED,
    index_rows,
    rows_taken,
)
from similarity.columns import ColumnStore, Snapshot
from similarity.space import Integers, Mask

_CHUNK = 5_000


def position_of(change: Change | None) -> str:
    return f"{change.number} {change.stamp}" if change else "0"


def change_reached(snapshot: Snapshot) -> int:
    return int(snapshot.position.split()[0])


def catch_up(store: ColumnStore, model: str, dimensions: int) -> Snapshot:
    newest = Change.objects.last()
    snapshot, events, must_forget = store.read() or store.read_checked(), visible_to(OPERATOR), False
    if snapshot and newest and _can_follow(snapshot, newest):
        reached = change_reached(snapshot)
        event_ids, batches = changed_between(reached, newest.number)
        must_forget = erasures(reached, newest.number).exists()
        if batches:
            event_ids = sorted({*event_ids, *events.filter(batch__in=batches).values_list("pk", flat=True)})
    else:
        snapshot = _blank(store)
        event_ids = list(events.order_by("pk").values_list("pk", flat=True))
    superseded = rows_of_events(snapshot, event_ids)
    for start in range(0, len(event_ids), _CHUNK):
        chunk = events.filter(pk__in=event_ids[start : start + _CHUNK])
        snapshot = _append(store, snapshot, index_rows(chunk, model, dimensions))
    snapshot = store.extend(snapshot, {"superseded": superseded})
    if must_forget or len(snapshot.arrays["superseded"]) > max(1_000, len(snapshot.arrays["event"]) // 10):
        old, live, snapshot = snapshot.arrays, np.flatnonzero(live_rows(snapshot)), _blank(store)
        for start in range(0, len(live), _CHUNK):
            snapshot = _append(store, snapshot, rows_taken(old, live[start : start + _CHUNK]))
    return store.publish(snapshot, position_of(newest))


def _blank(store: ColumnStore) -> Snapshot:
    return store.extend(store.blank(), dict.fromkeys(RAGGED.values(), (0,)))


def _append(store: ColumnStore, snapshot: Snapshot, rows: dict[str, Any]) -> Snapshot:
    starts = {starts: rows[starts][1:] + len(snapshot.arrays[name]) for name, starts in RAGGED.items()}
    return store.extend(snapshot, rows | starts)


def _can_follow(snapshot: Snapshot, newest: Change) -> bool:
    """Not if the index is another database's or far behind. It is then built afresh."""
    reached = change_reached(snapshot)
    return (
        snapshot.position == position_of(Change.objects.filter(number=reached).first())
        and not Change.objects.filter(number__gt=reached, batch__published=False).exists()  # an undone import
        and is_recent(reached, newest=newest.number)
    )


def live_rows(snapshot: Snapshot) -> Mask:
    live = np.ones(len(snapshot.arrays["recency"]), dtype=bool)
    live[snapshot.arrays["superseded"]] = False
    return live


def rows_of_events(snapshot: Snapshot, event_ids: Collection[int]) -> Integers:
    rows = np.flatnonzero(np.isin(snapshot.arrays["event"], list(event_ids)))
    return rows[~np.isin(rows, snapshot.arrays["superseded"])]
