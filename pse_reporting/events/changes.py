"""The numbered changes to events, which the search index and the worker catch up with."""

import uuid

from django.db.models import QuerySet

from pse_reporting.events.models import Batch, Change
from pse_reporting.jobs import counters

CHANGES = "changes"
CHANGES_KEPT = 50_000  # an index that is further behind is built afresh
_PRUNED_AT_ONCE = 2_000


def record_change(
    *event_ids: int, batch: Batch | None = None, derived: bool = False, erases: bool = False
) -> None:
    """Call this last in a transaction: other writers wait from here until it commits."""
    number = counters.advance(CHANGES)
    Change.objects.create(
        number=number, stamp=uuid.uuid4(), event_ids=event_ids, batch=batch, derived=derived, erases=erases
    )


def changed_between(start: int, end: int, *, edits_only: bool = False) -> tuple[list[int], list[int]]:
    """The ids of the events and of the batches that changed after `start`, up to `end`."""
    changes = Change.objects.filter(number__gt=start, number__lte=end)
    if edits_only:
        changes = changes.filter(derived=False)
    event_ids: set[int] = set()
    batch_ids = []
    for changed_ids, batch_id in changes.values_list("event_ids", "batch"):
        event_ids.update(changed_ids)
        if batch_id:
            batch_ids.append(batch_id)
    return sorted(event_ids), batch_ids


def erasures(start: int, end: int | None = None) -> QuerySet[Change]:
    """The changes after `start`, up to `end`, that removed text."""
    after = Change.objects.filter(erases=True, number__gt=start)
    return after if end is None else after.filter(number__lte=end)


def is_recent(number: int, *, newest: int) -> bool:
    """Whether every change after that one is sure to be there still."""
    return newest - number <= CHANGES_KEPT


def prune_changes(*, followed_through: int) -> None:
    """Erasures and imports stay: they are few, and the models are trained again by their count."""
    last = min(followed_through, counters.value(CHANGES) - CHANGES_KEPT - 1)
    old = Change.objects.filter(number__lte=last, erases=False, batch=None)
    while old.exists():
        Change.objects.filter(pk__in=old.values("pk")[:_PRUNED_AT_ONCE]).delete()
