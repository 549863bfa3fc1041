"""Training the entity finder on officers' corrections."""

import uuid
from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet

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

# No tagger is trained until this many events have been corrected.
FEWEST_CORRECTED = 20
_CORRECTIONS_WORTH_A_TRAINING = 20
# One rejection may be of one report's sense of a word, so it takes two to strike the word from the lists.
_REJECTIONS_TO_STRIKE = 2
_MOST_REPORTS = 1_500
_MOST_SENTENCES = 4_000


def finder_is_outdated(stored: StoredFinder) -> bool:
    return (
        _has_corrections_to_learn(stored)
        or stored.dictionary != counters.value(DICTIONARY)
        or erasures(stored.through).exists()
    )


def _has_corrections_to_learn(stored: StoredFinder) -> bool:
    """Many corrections are learned at once, and a few on the next day."""
    new_corrections = counters.value(CORRECTIONS) - stored.corrections
    if stored.day < today():
        return new_corrections > 0
    return new_corrections >= _CORRECTIONS_WORTH_A_TRAINING


def train_finder(previous: StoredFinder | None) -> StoredFinder:
    """Train and store the finder that replaces the previous one."""
    # The counters are read first, so that a change made during the training leaves the finder outdated.
    stored = StoredFinder(
        pk=1,
        stamp=uuid.uuid4(),
        day=today(),
        dictionary=counters.value(DICTIONARY),
        corrections=counters.value(CORRECTIONS),
        through=counters.value(CHANGES),
    )
    judged = Mention.objects.filter(verdict__isnull=False)
    stored.taught = _taught_phrases(judged)
    stored.tagger = _trained_tagger(Event.objects.filter(pk__in=judged.values("event")))
    stored.edition = _edition_of(stored, previous)
    stored.save()
    return stored


def _edition_of(stored: StoredFinder, previous: StoredFinder | None) -> int:
    """A new edition has every event searched again, which an erasure alone does not call for."""
    if previous is None:
        return 1
    if previous.dictionary == stored.dictionary and previous.corrections == stored.corrections:
        return previous.edition
    return previous.edition + 1


def _taught_phrases(judged: Iterable[Mention]) -> list[list[str | None]]:
    """The phrases that officers have on balance confirmed or struck out, for `StoredFinder.taught`."""
    balances = Counter[str]()
    last_mention_of = {}
    for mention in judged:
        phrase = mention.words.lower()
        balances[phrase] += 1 if mention.verdict else -1
        last_mention_of[phrase] = mention

    taught: list[list[str | None]] = []
    for phrase, balance in balances.items():
        mention = last_mention_of[phrase]
        if balance > 0:
            taught.append([phrase, mention.kind, mention.name])
        elif balance <= -_REJECTIONS_TO_STRIKE:
            taught.append([phrase, None, ""])
    return taught


def _trained_tagger(corrected: QuerySet[Event]) -> bytes:
    """The tagger's data, which is empty while too few events have been corrected."""
    events = list(corrected.order_by("-pk").prefetch_related("reports", "mentions")[:_MOST_REPORTS])
    if len(events) < FEWEST_CORRECTED:
        return b""
    labelled = []
    for event in events:
        labelled += _labelled_sentences(event)
    unlabelled = _unlabelled_sentences(apart_from=corrected)
    return cotraining.cotrain(labelled[:_MOST_SENTENCES], unlabelled[:_MOST_SENTENCES]).data


def _labelled_sentences(event: Event) -> list[cotraining.Labelled]:
    """What an officer has left standing in a report that they corrected is taken to be right."""
    phrases = []
    for mention in event.mentions.all():
        if mention.verdict is not False:
            phrases.append((mention.name, mention.kind))
            phrases.append((mention.words, mention.kind))
    entities = list(Gazetteer(phrases, singular).find(event.narrative))
    return list(cotraining.labelled_sentences(event.narrative, entities))


def _unlabelled_sentences(*, apart_from: QuerySet[Event]) -> list[list[str]]:
    """The words of each sentence of the newest reports."""
    reports = Report.objects.filter(event__in=visible_to(OPERATOR)).exclude(event__in=apart_from)
    narratives = reports.order_by("-pk").values_list("narrative", flat=True)[:_MOST_REPORTS]
    sentences = []
    for narrative in narratives:
        for tokens in cotraining.tokenised(narrative):
            sentences.append([token.group() for token in tokens])
    return sentences
