"""The worker's part: training the entity finder on officers' corrections, and running it over events."""

import time
import uuid
from collections import Counter
from contextlib import suppress
from functools import lru_cache

from django.db import transaction

from narrative import cotraining
from narrative.assertions import Assertion
from narrative.dictionary import Dictionary
from narrative.entities import EntityFinder, EntityKind
from narrative.gazetteer import Gazetteer, singular
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.events.models import Event, Report
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import LeaseLostError, lease
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.matching.models import Mention, Reading, StoredFinder
from pse_reporting.matching.text.mentions import CORRECTIONS
from pse_reporting.taxonomy.dictionary import DICTIONARY, dictionary

FEWEST_CORRECTED = 20  # reports, before there is a tagger
_CORRECTIONS_WORTH_A_TRAINING = 20
_MOST_REPORTS, _MOST_SENTENCES = 1_500, 4_000
_EVENTS_A_SLICE, _SECONDS_A_TURN = 200, 5


def stored_finder() -> StoredFinder | None:
    return StoredFinder.objects.defer("tagger", "taught").first()


def finder() -> EntityFinder:
    stored = stored_finder()
    return _finder_at(dictionary(), stored.stamp if stored else None)


@lru_cache(maxsize=1)
def _finder_at(words: Dictionary, stamp: uuid.UUID | None) -> EntityFinder:
    stored = StoredFinder.objects.first() or StoredFinder()
    taught = [(phrase, (EntityKind(kind), name) if kind else None) for phrase, kind, name in stored.taught]
    return EntityFinder(words, taught, cotraining.Tagger(bytes(stored.tagger)) if stored.tagger else None)


def update_mentions() -> bool:
    """One turn. False if nothing was owed."""
    stored = stored_finder()
    if (
        stored
        and not _is_outdated(stored)
        and not Reading.objects.filter(finder_edition__lt=stored.edition).exists()
    ):
        return False
    with lease("mentions") as held, suppress(LeaseLostError):
        if held and (not (stored := stored_finder()) or _is_outdated(stored)):
            stored = _train(stored)
        stop = time.monotonic() + _SECONDS_A_TURN
        while held and stored and time.monotonic() < stop and _find_slice(stored.edition):
            held.renew()
    return True


def _is_outdated(stored: StoredFinder) -> bool:
    enough = 1 if stored.day < today() else _CORRECTIONS_WORTH_A_TRAINING
    return (
        counters.value(CORRECTIONS) - stored.corrections >= enough
        or stored.dictionary != counters.value(DICTIONARY)
        or erasures(stored.through).exists()
    )


def _train(before: StoredFinder | None) -> StoredFinder:
    known = {"dictionary": counters.value(DICTIONARY), "corrections": counters.value(CORRECTIONS)}
    stored = StoredFinder(pk=1, stamp=uuid.uuid4(), day=today(), through=counters.value(CHANGES), **known)
    judged = Mention.objects.filter(verdict__isnull=False)
    votes, named = Counter[str](), {}
    for mention in judged:
        votes[mention.words.lower()] += 1 if mention.verdict else -1
        named[mention.words.lower()] = [mention.kind, mention.name]
    # One rejection may be of one report's sense of a word. It takes two to strike it from the lists.
    stored.taught = [
        [words, *(named[words] if n > 0 else (None, ""))] for words, n in votes.items() if n > 0 or n < -1
    ]
    corrected = Event.objects.filter(pk__in=judged.values("event")).order_by("-pk")
    events = list(corrected.prefetch_related("reports", "mentions")[:_MOST_REPORTS])
    if len(events) >= FEWEST_CORRECTED:
        others = (
            Report.objects.filter(event__in=visible_to(OPERATOR)).exclude(event__in=corrected).order_by("-pk")
        )
        texts = others.values_list("narrative", flat=True)[:_MOST_REPORTS]
        unlabelled = [
            [token[0] for token in tokens] for text in texts for tokens in cotraining.tokenised(text)
        ]
        labelled = [sentence for event in events for sentence in _labelled(event)]
        stored.tagger = cotraining.cotrain(labelled[:_MOST_SENTENCES], unlabelled[:_MOST_SENTENCES]).data
    is_same = before and all(getattr(before, name) == value for name, value in known.items())
    stored.edition = (before.edition if before else 0) + (not is_same)
    stored.save()
    return stored


def _labelled(event: Event) -> list[cotraining.Labelled]:
    """What an officer has left standing in a report that they corrected is taken to be right."""
    kept = [mention for mention in event.mentions.all() if mention.verdict is not False]
    phrases = Gazetteer(
        ((phrase, each.kind) for each in kept for phrase in (each.name, each.words)), singular
    )
    return list(cotraining.labelled_sentences(event.narrative, list(phrases.find(event.narrative))))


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
