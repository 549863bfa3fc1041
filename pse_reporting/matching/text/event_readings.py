"""The worker's reading of each event: its words, its embedding and its suggested terms."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from django.db import transaction

from narrative.embedding.vectors import quantise
from pse_reporting.events.changes import CHANGES, changed_between, erasures, record_change
from pse_reporting.events.models import Event
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import Lease, LeaseLostError, done, lease
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text import loaded_models, training_passages
from pse_reporting.matching.text.cases import suggestions_to_match_on
from pse_reporting.matching.text.name_guard import could_be_a_probe, public_passage
from pse_reporting.matching.text.suggester_training import (
    has_more_to_learn,
    retrain_suggester,
    suggester_is_outdated,
)
from pse_reporting.taxonomy.catalogue import catalogue

_JOB = "readings"
_EVENTS_A_SLICE = 200
_CHANGES_A_SLICE = 2_000
_ROWS_AN_INSERT = 5_000
_SECONDS_A_TURN = 5

Step = Callable[[Lease], None]


def update_readings(*, wait: bool = False) -> bool:
    """Work for one turn, so that a long backlog holds up no other job. Return whether anything was owed."""
    if readings_are_current():
        training_passages.forget()
        return False
    with lease(_JOB, wait=wait) as held, suppress(LeaseLostError):
        if held:
            _take_turn(held)
    return True


def readings_are_current() -> bool:
    return _next_step() is None


def finish_readings(progress: Callable[[int], None] | None = None) -> None:
    """Do all that is owed, taking turns with any worker. `progress` is told how many events still wait."""
    while update_readings(wait=True):
        waiting = Reading.objects.filter(edition=Reading.OWED).count()
        if progress and waiting:
            progress(waiting)


def _take_turn(held: Lease) -> None:
    deadline = time.monotonic() + _SECONDS_A_TURN
    while time.monotonic() < deadline:
        step = _next_step()
        if step is None:
            return
        step(held)


def _next_step() -> Step | None:
    """Filed events come first, then learning, and last the imported events and the old readings."""
    stored = loaded_models.stored_suggester()
    if done(_JOB) < counters.value(CHANGES):
        return _note_new_events
    if stored is None or suggester_is_outdated(stored):
        return _retrain
    filed_and_unread = Reading.objects.filter(edition=Reading.OWED, event__batch=None)
    if has_more_to_learn(stored) and not filed_and_unread.exists():
        return _retrain
    oldest_edition = Reading.objects.order_by("edition").values_list("edition", flat=True).first()
    if oldest_edition is not None and oldest_edition < stored.edition:
        return partial(_make_slice_of_readings, oldest_edition=oldest_edition, new_edition=stored.edition)
    return None


def _retrain(held: Lease) -> None:
    retrain_suggester()


def _note_new_events(held: Lease) -> None:
    """Give each event of the next few changes a reading that is owed, unless it has one."""
    start = done(_JOB)
    end = min(counters.value(CHANGES), start + _CHANGES_A_SLICE)
    edited_ids, batches = changed_between(start, end, edits_only=True)
    _delete_erased_readings(start, end)

    # The events of an import that was undone no longer exist.
    event_ids = list(Event.objects.only("pk").in_bulk(edited_ids))
    imported = Event.objects.filter(batch__in=batches, batch__published=True)
    event_ids += imported.values_list("pk", flat=True)
    for first in range(0, len(event_ids), _ROWS_AN_INSERT):
        owed = [Reading(event_id) for event_id in event_ids[first : first + _ROWS_AN_INSERT]]
        Reading.objects.bulk_create(owed, ignore_conflicts=True)
    held.renew(done=end)


def _delete_erased_readings(start: int, end: int) -> None:
    """An erasure deletes the reading itself, but one of the old text may have been under way just then."""
    erased_ids = []
    for change in erasures(start, end).filter(derived=False):
        erased_ids += change.event_ids
    if erased_ids:
        with transaction.atomic():
            Reading.objects.filter(pk__in=erased_ids).delete()
            record_change(*erased_ids, derived=True, erases=True)


def _make_slice_of_readings(held: Lease, *, oldest_edition: int, new_edition: int) -> None:
    suggester = loaded_models.suggester()
    assert suggester
    reader = loaded_models.reader()
    terms = catalogue()
    waiting = Reading.objects.filter(edition=oldest_edition).order_by("-event_id")
    readings = list(waiting.prefetch_related("event__reports", "event__annotations")[:_EVENTS_A_SLICE])
    for reading in readings:
        whole = training_passages.take_or_read(reader, reading.event.narrative)
        reading.words = whole.words.tobytes()
        reading.vector = quantise(whole.vector).tobytes()
        reading.embedded_by = reader.embedder.name if reader.embedder else ""
        reading.edition = new_edition

        untagged_axes = terms.axes.keys() - terms.tags(reading.event.term_ids()).keys()
        is_guarded = could_be_a_probe(reading.event)
        passage = public_passage(whole, suggester) if is_guarded else whole
        reading.suggestions = suggestions_to_match_on(suggester, passage, terms, untagged_axes)
    _save(readings, held)


@transaction.atomic
def _save(readings: Sequence[Reading], held: Lease) -> None:
    held.renew()
    Reading.objects.bulk_create(
        readings,
        update_conflicts=True,
        unique_fields=["event"],
        update_fields=["edition", "words", "embedded_by", "vector", "suggestions"],
    )
    event_ids = [reading.event_id for reading in readings]
    record_change(*event_ids, derived=True)
