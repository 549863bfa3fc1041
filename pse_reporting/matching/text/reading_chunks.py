"""Reading events' words, embeddings and suggested terms, in chunks of ids that workers claim."""

from collections.abc import Iterator, Sequence

from django.db import transaction

from narrative import Reader, Suggester
from narrative.embedding.vectors import quantise
from pse_reporting.events.changes import CHANGES, erasures, record_change
from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import forget_failures, noting_failure, try_again
from pse_reporting.jobs.leases import Lease, claim, wait_a_moment
from pse_reporting.matching.models import Reading
from pse_reporting.matching.text import loaded_models, training_passages
from pse_reporting.matching.text.cases import suggestions_to_match_on
from pse_reporting.matching.text.name_guard import could_be_a_probe, public_passage
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue

_READING = "reading"
_IDS_A_CHUNK = 200


def read_a_chunk(edition: int, *, wait: bool = False) -> bool:
    """Read the newest events of this edition that nobody else has claimed. Return whether there were any."""
    for chunk in _chunks_of(edition):
        with claim(f"{_READING} {chunk}") as held:
            if held:
                _read(chunk, edition, held)
                return True
    if wait:
        wait_a_moment()
    return False


def read_failed_events_again() -> None:
    try_again(_READING, do_items=_owe_readings)


def _owe_readings(event_ids: list[int]) -> None:
    forget_failures(_READING, event_ids)  # Some may have been deleted.
    Reading.objects.filter(pk__in=event_ids).update(edition=Reading.OWED)


def _chunks_of(edition: int) -> Iterator[int]:
    """The numbers of those that have a reading of this edition, the newest first."""
    ids = Reading.objects.filter(edition=edition).order_by("-event_id").values_list("event_id", flat=True)
    newest_id = ids.first()
    while newest_id is not None:
        chunk = newest_id // _IDS_A_CHUNK
        yield chunk
        newest_id = ids.filter(event_id__lt=chunk * _IDS_A_CHUNK).first()


def _read(chunk: int, edition: int, held: Lease) -> None:
    change_at_the_start = counters.value(CHANGES)
    stored = loaded_models.stored_suggester()
    suggester = loaded_models.suggester()
    assert stored and suggester
    reader = loaded_models.reader()
    terms = catalogue()

    first_id = chunk * _IDS_A_CHUNK
    waiting = Reading.objects.filter(
        edition=edition, event_id__gte=first_id, event_id__lt=first_id + _IDS_A_CHUNK
    )
    readings = list(waiting.prefetch_related("event__reports", "event__annotations"))
    for reading in readings:
        reading.edition = stored.edition  # One that fails is not owed until it is tried again.
        with noting_failure(_READING, reading.event_id):
            _fill_in(reading, reader, suggester, terms)
    if readings:
        _save(readings, held, change_at_the_start)


def _fill_in(reading: Reading, reader: Reader, suggester: Suggester, terms: Catalogue) -> None:
    whole = training_passages.take_or_read(reader, reading.event.narrative)
    reading.words = whole.words.tobytes()
    reading.vector = quantise(whole.vector).tobytes()
    reading.embedded_by = reader.embedder.name if reader.embedder else ""

    untagged_axes = terms.axes.keys() - terms.tags(reading.event.term_ids()).keys()
    is_guarded = could_be_a_probe(reading.event)
    passage = public_passage(whole, suggester) if is_guarded else whole
    reading.suggestions = suggestions_to_match_on(suggester, passage, terms, untagged_axes)


@transaction.atomic
def _save(readings: Sequence[Reading], held: Lease, change_at_the_start: int) -> None:
    """If any text has been erased meanwhile, these may hold its words, and nothing is saved."""
    held.renew()
    Reading.objects.bulk_create(
        readings,
        update_conflicts=True,
        unique_fields=["event"],
        update_fields=["edition", "words", "embedded_by", "vector", "suggestions"],
    )
    record_change(*(reading.event_id for reading in readings), derived=True)
    if erasures(change_at_the_start).exists():
        transaction.set_rollback(True)
