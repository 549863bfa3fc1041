"""The worker's part: training the entity finder on officers' corrections, and running it over events."""

import uuid
from collections import Counter

from narrative import cotraining
from narrative.gazetteer import Gazetteer, singular
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, erasures
from pse_reporting.events.models import Event, Report
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.matching.models import Mention, StoredFinder
from pse_reporting.matching.text.mentions import CORRECTIONS
from pse_reporting.taxonomy.dictionary import DICTIONARY

FEWEST_CORRECTED = 20  # reports, before there is a tagger
_CORRECTIONS_WORTH_A_TRAINING = 20
_MOST_REPORTS, _MOST_SENTENCES = 1_500, 4_000


def finder_is_outdated(stored: StoredFinder) -> bool:
    enough = 1 if stored.day < today() else _CORRECTIONS_WORTH_A_TRAINING
    return (
        counters.value(CORRECTIONS) - stored.corrections >= enough
        or stored.dictionary != counters.value(DICTIONARY)
        or erasures(stored.through).exists()
    )


def train_finder(before: StoredFinder | None) -> StoredFinder:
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
