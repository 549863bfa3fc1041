"""The worker's search of each event's text for drugs, devices and conditions."""

import time
from collections.abc import Sequence
from contextlib import suppress

from django.db import transaction

from narrative.assertions import Assertion
from narrative.entities import EntityFinder
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.events.models import Event
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import Lease, LeaseLostError, lease
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.models import Mention, Reading, StoredFinder
from pse_reporting.matching.text import loaded_models
from pse_reporting.matching.text.entity_training import finder_is_outdated, train_finder

_EVENTS_A_SLICE = 200
_ROWS_AN_INSERT = 500
_SECONDS_A_TURN = 5


def update_mentions() -> bool:
    """Work for one turn, so that a long backlog holds up no other job. Return whether anything was owed."""
    if not _is_work_owed():
        return False
    with lease("mentions") as held, suppress(LeaseLostError):
        if held:
            _take_turn(held)
    return True


def _is_work_owed() -> bool:
    stored = loaded_models.stored_finder()
    if stored is None or finder_is_outdated(stored):
        return True
    return Reading.objects.filter(finder_edition__lt=stored.edition).exists()


def _take_turn(held: Lease) -> None:
    edition = _up_to_date_finder().edition
    deadline = time.monotonic() + _SECONDS_A_TURN
    while time.monotonic() < deadline:
        event_ids = _next_slice(edition)
        if not event_ids:
            return
        _search_events(event_ids, edition)
        held.renew()


def _up_to_date_finder() -> StoredFinder:
    stored = loaded_models.stored_finder()
    if stored is None or finder_is_outdated(stored):
        return train_finder(stored)
    return stored


def _next_slice(edition: int) -> list[int]:
    """The ids of the next events to search. Those that have never been searched come first."""
    waiting = Reading.objects.filter(finder_edition__lt=edition).order_by("finder_edition", "-event_id")
    return list(waiting.values_list("pk", flat=True)[:_EVENTS_A_SLICE])


def _search_events(event_ids: Sequence[int], edition: int) -> None:
    finder = loaded_models.finder()
    newest_change = counters.value(CHANGES)
    mentions = []
    for event in Event.objects.filter(pk__in=event_ids).prefetch_related("reports"):
        mentions += _mentions_in(event, finder)

    with transaction.atomic():
        _lock_events(event_ids)
        if erasures(newest_change).exists():
            # These mentions may hold words that have just been removed, so the slice is done again.
            return
        Mention.objects.filter(event__in=event_ids, verdict=None).delete()
        Mention.objects.bulk_create(mentions, batch_size=_ROWS_AN_INSERT, ignore_conflicts=True)
        Reading.objects.filter(pk__in=event_ids).update(finder_edition=edition)


def _mentions_in(event: Event, finder: EntityFinder) -> list[Mention]:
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
            event=event, kind=entity.kind, name=name, words=words, assertion=entity.assertion
        )
    return list(by_name.values())


def _lock_events(event_ids: Sequence[int]) -> None:
    """Wait for any erasure of these events that is under way."""
    list(Event.objects.filter(pk__in=event_ids).order_by("pk").select_for_update().values("pk"))
