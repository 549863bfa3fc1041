"""The worker's search of each event's text for drugs, devices and conditions."""

import time
from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction
from django.db.models import QuerySet

from narrative.assertions import Assertion
from narrative.entities import EntityFinder
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.events.models import Event
from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import forget_failures, noting_failure, try_again
from pse_reporting.jobs.leases import Lease, LeaseLostError, lease
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.models import Mention, Reading
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.chunks import do_a_chunk, lock_readings
from pse_reporting.matching.text.entity_training import finder_is_outdated, train_finder
from pse_reporting.matching.text.event_texts import EventText, texts_of_events

_JOB = "mentions"
_NEVER_SEARCHED = 0  # This stands for an edition of the finder.
_ROWS_AN_INSERT = 500
_SECONDS_A_TURN = 5


def update_mentions() -> bool:
    """Work for one turn, so that a long backlog holds up no other job. Return whether anything was owed."""
    try_again(_JOB, do_items=_owe_searches)
    if not _needs_training() and _oldest_outdated_edition() is None:
        return False
    deadline = time.monotonic() + _SECONDS_A_TURN
    has_more = True
    with suppress(LeaseLostError):
        while has_more and time.monotonic() < deadline:
            has_more = _take_a_step()
    return True


def _owe_searches(event_ids: list[int]) -> None:
    forget_failures(_JOB, event_ids)  # Some may have been deleted.
    Reading.objects.filter(pk__in=event_ids).update(finder_edition=_NEVER_SEARCHED)


def _take_a_step() -> bool:
    """One process at a time trains, and any number search. Return whether there was a step to take."""
    if _needs_training():
        with lease(_JOB) as held:
            if held and _needs_training():  # Whoever had the lease may have done it.
                train_finder(loaded_models.stored_finder())
        if not held:
            return False
    edition = _oldest_outdated_edition()
    return edition is not None and do_a_chunk(_JOB, Reading.objects.filter(finder_edition=edition), _search)


def _needs_training() -> bool:
    stored = loaded_models.stored_finder()
    return stored is None or finder_is_outdated(stored)


def _oldest_outdated_edition() -> int | None:
    """So the events that have never been searched come first."""
    outdated = Reading.objects.filter(finder_edition__lt=_newest_edition()).order_by("finder_edition")
    return outdated.values_list("finder_edition", flat=True).first()


def _newest_edition() -> int:
    stored = loaded_models.stored_finder()
    return stored.edition if stored else _NEVER_SEARCHED


def _search(waiting: QuerySet[Reading], held: Lease) -> None:
    newest_change = counters.value(CHANGES)
    edition = _newest_edition()
    finder = loaded_models.finder()
    event_ids = list(waiting.values_list("pk", flat=True))
    mentions = []
    for event in texts_of_events(event_ids):
        with noting_failure(_JOB, event.pk):
            mentions += _mentions_in(event, finder)

    with transaction.atomic():
        held.renew()
        _lock_events(event_ids)
        if erasures(newest_change).exists():
            # These mentions may hold words that have just been removed, so the chunk is done again.
            return
        lock_readings(event_ids)
        Mention.objects.filter(event__in=event_ids, verdict=None).delete()
        Mention.objects.bulk_create(mentions, batch_size=_ROWS_AN_INSERT, ignore_conflicts=True)
        Reading.objects.filter(pk__in=event_ids).update(finder_edition=edition)


def _mentions_in(event: EventText, finder: EntityFinder) -> list[Mention]:
    """One mention for each name."""
    narrative = event.narrative
    # What is said to have happened outweighs a denial elsewhere in the report, so it goes last and wins.
    entities = sorted(finder.find(narrative), key=lambda entity: entity.assertion == Assertion.AFFIRMED)
    by_name = {}
    for entity in entities:
        start, end = entity.span
        name = entity.name[:NAME_LENGTH]
        words = narrative[start:end][:NAME_LENGTH]
        by_name[name] = Mention(
            event_id=event.pk, kind=entity.kind, name=name, words=words, assertion=entity.assertion
        )
    return list(by_name.values())


def _lock_events(event_ids: Sequence[int]) -> None:
    """Wait for any erasure of these events that is under way."""
    list(Event.objects.filter(pk__in=event_ids).order_by("pk").select_for_update().values("pk"))
