"""The worker's search of each event's text for drugs, devices and conditions."""

import time
from contextlib import suppress

from django.db import transaction

from narrative.assertions import Assertion
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.events.models import Event
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import LeaseLostError, lease
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.models import Mention, Reading
from pse_reporting.matching.text.entity_training import (
    finder_is_outdated,
    train_finder,
)
from pse_reporting.matching.text.loaded_models import finder, stored_finder

_EVENTS_A_SLICE, _SECONDS_A_TURN = 200, 5


def update_mentions() -> bool:
    """One turn. False if nothing was owed."""
    stored = stored_finder()
    if (
        stored
        and not finder_is_outdated(stored)
        and not Reading.objects.filter(finder_edition__lt=stored.edition).exists()
    ):
        return False
    with lease("mentions") as held, suppress(LeaseLostError):
        if held and (not (stored := stored_finder()) or finder_is_outdated(stored)):
            stored = train_finder(stored)
        stop = time.monotonic() + _SECONDS_A_TURN
        while held and stored and time.monotonic() < stop and _find_slice(stored.edition):
            held.renew()
    return True


def _find_slice(edition: int) -> bool:
    waiting = Reading.objects.filter(finder_edition__lt=edition).order_by("finder_edition", "-event_id")
    ids, find, newest = (
        list(waiting.values_list("pk", flat=True)[:_EVENTS_A_SLICE]),
        finder().find,
        counters.value(CHANGES),
    )
    mentions = {}
    for event in Event.objects.filter(pk__in=ids).prefetch_related("reports"):
        # What is said to have happened outweighs a denial elsewhere in the report.
        for found in sorted(find(event.narrative), key=lambda each: each.assertion == Assertion.AFFIRMED):
            name, words = found.name[:NAME_LENGTH], event.narrative[slice(*found.span)][:NAME_LENGTH]
            mentions[event.pk, name] = Mention(
                event=event, kind=found.kind, name=name, words=words, assertion=found.assertion
            )
    with transaction.atomic():
        list(Event.objects.filter(pk__in=ids).order_by("pk").select_for_update().values("pk"))
        if not erasures(newest).exists():  # or else this may be the old text
            Mention.objects.filter(event__in=ids, verdict=None).delete()
            Mention.objects.bulk_create(mentions.values(), 500, ignore_conflicts=True)
            Reading.objects.filter(pk__in=ids).update(finder_edition=edition)
    return bool(ids)
