"""The words that mark out a group of events."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from narrative.passages import Passage
from narrative.words import hashes, is_worth_quoting
from pse_reporting.events.models import Event
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.text.loaded_models import reader

_MOST_WORDS = 3
_FEWEST_EVENTS = 2


def shared_words(events: Sequence[Event], least_share: float = 0.25) -> list[str]:
    """Words that at least this share of the events have, and that few other events do."""
    events_with_word = Counter[int]()
    first_spellings: dict[int, str] = {}
    read = reader().read
    for event in events:
        for word_hash, spelling in _quotable_words(read(event.narrative)).items():
            events_with_word[word_hash] += 1
            first_spellings.setdefault(word_hash, spelling)

    archive = current_index().cases
    enough_events = max(_FEWEST_EVENTS, len(events) * least_share)
    scores: dict[int, float] = {}
    for word_hash, count in events_with_word.items():
        if count >= enough_events:
            rarity = np.log((archive.size + 1) / max(archive.cases_with_word[word_hash], 1))
            scores[word_hash] = count * rarity

    best_first = sorted(scores, key=lambda word_hash: -scores[word_hash])
    return [first_spellings[word_hash] for word_hash in best_first[:_MOST_WORDS]]


def _quotable_words(passage: Passage) -> dict[int, str]:
    """The spelling of each word, by the hash under which the index knows it."""
    spellings = {}
    for sentence in passage.sentences:
        for word in sentence.words:
            if not is_worth_quoting(word.typed):
                continue
            word_hashes = hashes(word.plain)
            if word_hashes:
                spellings[word_hashes[0]] = word.typed.lower()
    return spellings
