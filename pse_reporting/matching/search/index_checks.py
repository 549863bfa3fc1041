"""Comparing this machine's index with the database."""

import numpy as np

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.matching.search.index import current_index, index_store
from pse_reporting.matching.search.index_catching_up import (
    _CHUNK,
    change_reached,
    live_rows,
)
from pse_reporting.matching.search.index_rows import (
    differing_events,
    index_rows,
    rows_taken,
)


def index_problems() -> list[str]:
    """Compare this machine's index with the database. A wrong one is thrown away, and so built afresh."""
    store, model, dimensions = index_store()
    if store.exists() and not store.read_checked():
        return ["The search index was damaged. It will be built afresh."]
    index = current_index()
    ids, wrong = list(visible_to(OPERATOR).order_by("pk").values_list("pk", flat=True)), set[int]()
    live = np.flatnonzero(live_rows(index.snapshot))
    row_of = dict(zip(index.event_ids(live).tolist(), live.tolist(), strict=True))
    wrong |= row_of.keys() ^ set(ids)
    for start in range(0, len(ids), _CHUNK):
        chunk = [pk for pk in ids[start : start + _CHUNK] if pk in row_of]
        fresh = index_rows(Event.objects.filter(pk__in=chunk), model, dimensions)
        held = rows_taken(index.snapshot.arrays, np.array([row_of[pk] for pk in fresh["event"]], int))
        wrong |= differing_events(held, fresh)
    edited, batches = changed_between(change_reached(index.snapshot), counters.value(CHANGES))
    if batches or not (wrong := wrong - set(edited)):  # the server may be running
        return []
    store.discard()
    return [f"The search index was wrong about {len(wrong):,} events. It will be built afresh."]
