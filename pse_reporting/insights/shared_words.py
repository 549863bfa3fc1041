from collections import Counter
from collections.abc import Sequence

import numpy as np

from narrative.words import hashes, is_worth_quoting
from pse_reporting.events.models import Event
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.text.loaded_models import reader


def shared_words(events: Sequence[Event], most: int = 3, share: float = 0.25) -> list[str]:
    """Words that several of the events have, and few others."""
    cases, split = current_index().cases, reader().split
    holders, spellings = Counter[int](), dict[int, str]()
    for event in events:
        words = [word for sentence in split(event.narrative).sentences for word in sentence.words]
        own = {
            n: word.typed.lower()
            for word in words
            if is_worth_quoting(word.typed)
            for n in hashes(word.plain)[:1]
        }
        holders.update(own.keys())
        spellings = own | spellings
    worth = {
        n: count * np.log((cases.size + 1) / max(cases.cases_with_word[n], 1))
        for n, count in holders.items()
        if count >= max(2, len(events) * share)
    }
    return [spellings[n] for n in sorted(worth, key=lambda n: -worth[n])[:most]]
