"""Keeping every event's reading current: noting new events, training, and then reading."""

import time
from collections.abc import Callable
from contextlib import suppress

from django.db.models import Exists, OuterRef, QuerySet

from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.models import Batch, Event
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import Lease, LeaseLostError, done, lease
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text import loaded_models, training_passages
from pse_reporting.matching.text.reading_chunks import read_a_chunk, read_failed_events_again
from pse_reporting.matching.text.suggester_training import (
    has_more_to_learn,
    retrain_suggester,
    suggester_is_outdated,
)

_JOB = "readings"
_CHANGES_A_SLICE = 2_000
_ROWS_AN_INSERT = 5_000
_SECONDS_A_TURN = 5
_SECONDS_BETWEEN_NEWS = 1

Step = Callable[[Lease], None]


def update_readings(*, wait: bool = False, seconds: float = _SECONDS_A_TURN) -> bool:
    """Work for one turn, so that a long backlog holds up no other job. Return whether anything was owed."""
    read_failed_events_again()
    if readings_are_current():
        training_passages.forget()
        return False
    deadline = time.monotonic() + seconds
    has_more = True
    with suppress(LeaseLostError):
        while has_more and time.monotonic() < deadline:
            has_more = _take_a_step(wait=wait)
    return True


def readings_are_current() -> bool:
    return _next_preparation() is None and _oldest_outdated_edition() is None


def finish_readings(progress: Callable[[int], None] | None = None) -> None:
    """Do all that is owed, sharing it with any worker. `progress` is told how many events still wait."""
    while update_readings(wait=True, seconds=_SECONDS_BETWEEN_NEWS):
        if progress and (waiting := outdated_readings().count()):
            progress(waiting)


def read_without_learning() -> None:
    """Read the events that have been filed since the last training, and leave the next one to the worker."""
    while done(_JOB) < counters.value(CHANGES) or outdated_readings().exists():
        _take_a_step(wait=True)


def outdated_readings() -> QuerySet[Reading]:
    """Those that are owed, or were made before the newest edition of the suggester."""
    stored = loaded_models.stored_suggester()
    return Reading.objects.filter(edition__lt=stored.edition if stored else Reading.OWED + 1)


def unread_in(batch: Batch) -> int:
    """How many of an import's events have yet to be read, and so cannot be found by their text."""
    # Asked for the owed readings, PostgreSQL expects none, and compares each with every event of the import.
    is_read = Exists(Reading.objects.filter(event=OuterRef("pk"), edition__gt=Reading.OWED))
    return batch.events.filter(~is_read).count()


def _take_a_step(*, wait: bool) -> bool:
    """One process at a time prepares, and any number read. Return whether there was a step to take."""
    if _next_preparation():
        with lease(_JOB, wait=wait) as held:
            step = _next_preparation()  # Whoever had the lease may have done it.
            if held and step:
                step(held)
            if held:
                return True
        if _next_preparation() is _retrain or loaded_models.stored_suggester() is None:
            return False  # What was read now would soon have to be read again.
    edition = _oldest_outdated_edition()
    return edition is not None and read_a_chunk(edition, wait=wait)


def _next_preparation() -> Step | None:
    """Filed events come first, then learning, and last the imported events and the old readings."""
    stored = loaded_models.stored_suggester()
    if done(_JOB) < counters.value(CHANGES):
        return _note_new_events
    if stored is None or suggester_is_outdated(stored):
        return _retrain
    filed_and_unread = Reading.objects.filter(edition=Reading.OWED, event__batch=None)
    if has_more_to_learn(stored) and not filed_and_unread.exists():
        return _retrain
    return None


def _oldest_outdated_edition() -> int | None:
    return outdated_readings().order_by("edition").values_list("edition", flat=True).first()


def _retrain(held: Lease) -> None:
    retrain_suggester()


def _note_new_events(held: Lease) -> None:
    """Give each event of the next few changes a reading that is owed, unless it has one."""
    start = done(_JOB)
    end = min(counters.value(CHANGES), start + _CHANGES_A_SLICE)
    edited_ids, batches = changed_between(start, end, edits_only=True)

    # The events of an import that was undone no longer exist.
    event_ids = list(Event.objects.only("pk").in_bulk(edited_ids))
    imported = Event.objects.filter(batch__in=batches, batch__published=True)
    event_ids += imported.values_list("pk", flat=True)
    for first in range(0, len(event_ids), _ROWS_AN_INSERT):
        owed = [Reading(event_id) for event_id in event_ids[first : first + _ROWS_AN_INSERT]]
        Reading.objects.bulk_create(owed, ignore_conflicts=True)
    held.renew(done=end)
