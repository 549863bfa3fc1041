"""Reading events' words, embeddings and suggested terms, in chunks of ids that workers claim."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from narrative import Reader, Suggester
from narrative.embedding.vectors import quantise
from pse_reporting.events.changes import CHANGES, erasures, record_change
from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import forget_failures, noting_failure, try_again
from pse_reporting.jobs.leases import Lease, wait_a_moment
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text import loaded_models, training_passages
from pse_reporting.matching.text.cases import suggestions_to_match_on
from pse_reporting.matching.text.chunks import do_a_chunk, lock_readings
from pse_reporting.matching.text.event_texts import EventText, texts_of_events
from pse_reporting.matching.text.name_guard import could_be_a_probe, public_passage
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue

_READING = "reading"


def read_a_chunk(edition: int, *, wait: bool = False) -> bool:
    """Read the newest events of this edition that nobody else has claimed. Return whether there were any."""
    has_read = do_a_chunk(_READING, Reading.objects.filter(edition=edition), _read)
    if wait and not has_read:
        wait_a_moment()
    return has_read


def read_failed_events_again() -> None:
    try_again(_READING, do_items=_owe_readings)


def _owe_readings(event_ids: list[int]) -> None:
    forget_failures(_READING, event_ids)  # Some may have been deleted.
    Reading.objects.filter(pk__in=event_ids).update(edition=Reading.OWED)


def _read(waiting: QuerySet[Reading], held: Lease) -> None:
    change_at_the_start = counters.value(CHANGES)
    stored = loaded_models.stored_suggester()
    suggester = loaded_models.suggester()
    assert stored and suggester
    reader = loaded_models.reader()
    terms = catalogue()

    readings = waiting.in_bulk()
    for event in texts_of_events(list(readings)):
        reading = readings[event.pk]
        reading.edition = stored.edition  # One that fails is not owed until it is tried again.
        with noting_failure(_READING, event.pk):
            _fill_in(reading, event, reader, suggester, terms)
    if readings:
        _save(list(readings.values()), held, change_at_the_start)


def _fill_in(
    reading: Reading, event: EventText, reader: Reader, suggester: Suggester, terms: Catalogue
) -> None:
    whole = training_passages.take_or_read(reader, event.narrative)
    reading.words = whole.words.tobytes()
    reading.vector = quantise(whole.vector).tobytes()
    reading.embedded_by = reader.embedder.name if reader.embedder else ""

    untagged_axes = terms.axes.keys() - terms.tags(event.term_ids).keys()
    is_guarded = could_be_a_probe(event)
    passage = public_passage(whole, suggester) if is_guarded else whole
    reading.suggestions = suggestions_to_match_on(suggester, passage, terms, untagged_axes)


@transaction.atomic
def _save(readings: Sequence[Reading], held: Lease, change_at_the_start: int) -> None:
    """If any text has been erased meanwhile, these may hold its words, and nothing is saved."""
    held.renew()
    event_ids = [reading.event_id for reading in readings]
    lock_readings(event_ids)
    Reading.objects.bulk_create(
        readings,
        update_conflicts=True,
        unique_fields=["event"],
        update_fields=["edition", "words", "embedded_by", "vector", "suggestions"],
    )
    record_change(*event_ids, derived=True)
    if erasures(change_at_the_start).exists():
        transaction.set_rollback(True)
