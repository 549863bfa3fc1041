"""Comparing this machine's index with the database."""

import numpy as np

from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.jobs import counters
from pse_reporting.matching.search.index import Index, current_index
from pse_reporting.matching.search.index_rows import ROWS_A_CHUNK, Rows, live_rows, rows_from_snapshot
from pse_reporting.matching.search.stored_index import StoredIndex, change_reached, counted_event_ids
from similarity.space import CONFIRMED

_COLUMNS_COMPARED = ("recency", "unit", "arose_on", "harm", "officers_only", "vectors")


def index_problems() -> list[str]:
    """What is wrong with the index, in words. A wrong index is thrown away, and so built afresh."""
    stored = StoredIndex()
    if stored.store.exists() and not stored.store.read_checked():
        return ["The search index was damaged. It will be built afresh."]
    index = current_index()
    wrong_ids = _wrongly_indexed_events(index, stored)

    # The server may be running, and what it has changed during the check is no fault of the index.
    edited_ids, imported_batches = changed_between(change_reached(index.snapshot), counters.value(CHANGES))
    wrong_ids -= set(edited_ids)
    if imported_batches or not wrong_ids:
        return []
    stored.store.discard()
    return [f"The search index was wrong about {len(wrong_ids):,} events. It will be built afresh."]


def _wrongly_indexed_events(index: Index, stored: StoredIndex) -> set[int]:
    """The events that the index lacks, should not have, or has with the wrong values."""
    counted_ids = counted_event_ids()
    live = np.flatnonzero(live_rows(index.snapshot))
    row_of_event = dict(zip(index.event_ids(live).tolist(), live.tolist(), strict=True))
    wrong_ids: set[int] = set(counted_ids).symmetric_difference(row_of_event)

    indexed_ids = [event_id for event_id in counted_ids if event_id in row_of_event]
    for start in range(0, len(indexed_ids), ROWS_A_CHUNK):
        fresh = stored.fresh_rows(indexed_ids[start : start + ROWS_A_CHUNK])
        rows = np.array([row_of_event[event_id] for event_id in fresh["event"]], int)
        indexed = rows_from_snapshot(index.snapshot, rows)
        for row, event_id in enumerate(fresh["event"]):
            if _differ(indexed, fresh, row):
                wrong_ids.add(event_id)
    return wrong_ids


def _differ(indexed: Rows, fresh: Rows, row: int) -> bool:
    """Whether a row differs in its facts, its confirmed terms or its embedding."""
    if _confirmed_terms(indexed, row) != _confirmed_terms(fresh, row):
        return True
    return not all(np.array_equal(indexed[column][row], fresh[column][row]) for column in _COLUMNS_COMPARED)


def _confirmed_terms(rows: Rows, row: int) -> set[int]:
    start = rows["term_starts"][row]
    end = rows["term_starts"][row + 1]
    is_confirmed = rows["confidences"][start:end] == CONFIRMED
    return set(rows["terms"][start:end][is_confirmed].tolist())
