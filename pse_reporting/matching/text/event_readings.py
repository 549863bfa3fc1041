"""The worker's reading of each event: its words, its embedding and its suggested terms."""

import time
from collections.abc import Callable
from contextlib import suppress

from django.db import transaction

from narrative.embedding import quantise
from pse_reporting.events.changes import CHANGES, changed_between, erasures, record_change
from pse_reporting.events.models import Event
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import Lease, LeaseLostError, done, lease
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text.cases import for_matching
from pse_reporting.matching.text.loaded_models import reader, stored_suggester, suggester
from pse_reporting.matching.text.stored_vectors import as_vector
from pse_reporting.matching.text.suggester_training import has_more_to_learn, is_outdated, train
from pse_reporting.taxonomy.catalogue import catalogue

_JOB = "readings"
_EVENTS_A_SLICE = 200
_CHANGES_A_SLICE = 2_000
_SECONDS_A_TURN = 5

Step = Callable[[Lease], object]


def update_readings(*, wait: bool = False) -> bool:
    """One turn, so that a long backlog holds up no other job. False if nothing was owed."""
    if not _next_step():
        return False
    with lease(_JOB, wait=wait) as held, suppress(LeaseLostError):
        stop = time.monotonic() + _SECONDS_A_TURN
        while held and time.monotonic() < stop and (step := _next_step()):
            step(held)
    return True


def finish_readings(progress: Callable[[int], None] = lambda waiting: None) -> None:
    """All that is owed, taking turns with a worker that is at it."""
    while update_readings(wait=True):
        if waiting := Reading.objects.filter(edition=Reading.OWED).count():
            progress(waiting)


def _next_step() -> Step | None:
    """New events come first, then learning from them, and last reading the old ones again."""
    stored = stored_suggester()
    if done(_JOB) < counters.value(CHANGES):
        return _note_new_events
    if stored is None or is_outdated(stored):
        return lambda held: train()
    oldest = Reading.objects.order_by("edition").values_list("edition", flat=True).first()
    if oldest != Reading.OWED and has_more_to_learn(stored):
        return lambda held: train()
    if oldest is not None and oldest < stored.edition:
        return lambda held: _read_slice(held, oldest, stored.edition)
    return None


def _note_new_events(held: Lease) -> None:
    start = done(_JOB)
    end = min(counters.value(CHANGES), start + _CHANGES_A_SLICE)
    event_ids, batches = changed_between(start, end, edits_only=True)
    if erased := [pk for change in erasures(start, end).filter(derived=False) for pk in change.event_ids]:
        with transaction.atomic():  # a reading of the old text may have been under way
            Reading.objects.filter(pk__in=erased).delete()
            record_change(*erased, derived=True, erases=True)
    event_ids = list(Event.objects.only("pk").in_bulk(event_ids))  # an undone import's are gone
    event_ids += Event.objects.filter(batch__in=batches, batch__published=True).values_list("pk", flat=True)
    for first in range(0, len(event_ids), 5_000):
        Reading.objects.bulk_create(
            [Reading(pk) for pk in event_ids[first : first + 5_000]], ignore_conflicts=True
        )
    held.renew(done=end)


def _read_slice(held: Lease, oldest: int, edition: int) -> None:
    model, terms, reading = suggester(), catalogue(), reader()
    assert model
    model_name = reading.embedder.name if reading.embedder else ""
    waiting = (
        Reading.objects.filter(edition=oldest)
        .order_by("-event_id")
        .prefetch_related("event__reports", "event__annotations")
    )
    rows = list(waiting[:_EVENTS_A_SLICE])
    # Anyone can file a report and so choose its text, which therefore gets the guarded suggestions.
    wanted: list[tuple[Reading, str, frozenset[int] | None]] = [(row, "vector", None) for row in rows]
    wanted += [(row, "guarded_vector", model.guard) for row in rows if not row.event.batch_id]
    passages = [reading.split(row.event.narrative, only) for row, _, only in wanted]
    new = [n for n, (row, *_) in enumerate(wanted) if model_name and row.embedded_by != model_name]
    embedded = dict(zip(new, reading.embed([passages[n] for n in new]), strict=True))
    for n, (row, field, only) in enumerate(wanted):
        if n in embedded:
            setattr(row, field, quantise(embedded[n].vector).tobytes())
        passage = embedded.get(n) or passages[n].with_vector(as_vector(getattr(row, field)))
        if only is None:
            row.words = passage.words.tobytes()
        if only is not None or row.event.batch_id:
            untagged = terms.axes.keys() - terms.tags(row.event.term_ids()).keys()
            row.suggestions = for_matching(model, passage, terms, untagged)
        row.edition, row.embedded_by = edition, model_name or row.embedded_by
    with transaction.atomic():
        held.renew()
        fields = ["edition", "words", "embedded_by", "vector", "guarded_vector", "suggestions"]
        Reading.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["event"], update_fields=fields
        )
        record_change(*(row.pk for row in rows), derived=True)
