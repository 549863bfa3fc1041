"""The words that mark out a group of events."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from narrative.passages import Passage, Reader
from narrative.words import hashes, is_worth_quoting
from pse_reporting.events.models import Report
from pse_reporting.matching.search.index import Index, current_index
from pse_reporting.matching.text.loaded_models import reader

_MOST_WORDS = 3
_FEWEST_EVENTS = 2
_EVENTS_READ = 6


@dataclass(frozen=True)
class SharedWords:
    """Words are taken from the texts of a group's first few events, and the index counts them in the rest."""

    _narratives: list[str]
    _other_ids: list[int]
    _reader: Reader
    _index: Index

    @classmethod
    def of_each(cls, groups: Sequence[list[int]]) -> list[Self]:
        """Each group is the ids of some events that the user may see."""
        read_ids = [event_id for event_ids in groups for event_id in event_ids[:_EVENTS_READ]]
        texts = defaultdict(list)
        for event_id, text in Report.objects.filter(event__in=read_ids).values_list("event", "narrative"):
            texts[event_id].append(text)
        text_reader = reader()
        index = current_index()

        found = []
        for event_ids in groups:
            narratives = ["\n".join(texts[event_id]) for event_id in event_ids[:_EVENTS_READ]]
            found.append(cls(narratives, event_ids[_EVENTS_READ:], text_reader, index))
        return found

    @cached_property
    def passages(self) -> list[Passage]:
        """Those of the first few events."""
        return [self._reader.read(narrative) for narrative in self._narratives]

    def best(self, least_share: float = 0.25) -> list[str]:
        """Words that at least this share of the events have, and that few other events do."""
        archive = self._index.cases
        enough_events = (len(self._narratives) + len(self._other_ids)) * least_share
        scores: dict[str, float] = {}
        for word_hash, spelling, count in self._counts:
            if count >= enough_events:
                rarity = np.log((archive.size + 1) / max(archive.cases_with_word[word_hash], 1))
                scores[spelling] = count * rarity
        return sorted(scores, key=lambda spelling: -scores[spelling])[:_MOST_WORDS]

    @cached_property
    def _counts(self) -> list[tuple[int, str, int]]:
        """The hash, the first spelling and the number of events of each of the texts' words that recurs."""
        texts_with_word = Counter[int]()
        first_spellings: dict[int, str] = {}
        for passage in self.passages:
            for word_hash, spelling in _quotable_words(passage).items():
                texts_with_word[word_hash] += 1
                first_spellings.setdefault(word_hash, spelling)

        other_rows = self._index.rows_of(self._other_ids)
        events_with_word = texts_with_word + Counter(self._index.cases.texts.words_in(other_rows).tolist())
        return [
            (word_hash, spelling, events_with_word[word_hash])
            for word_hash, spelling in first_spellings.items()
            if events_with_word[word_hash] >= _FEWEST_EVENTS
        ]


def _quotable_words(passage: Passage) -> dict[int, str]:
    """The spelling of each word, by the hash under which the index knows it."""
    typed_and_plain: dict[str, str] = {}
    for sentence in passage.sentences:
        typed_and_plain.update(zip(sentence.words.typed, sentence.words.plain, strict=True))
    spellings = {}
    for typed, plain in typed_and_plain.items():
        word_hashes = hashes(plain) if is_worth_quoting(typed) else []
        if word_hashes:
            spellings[word_hashes[0]] = typed.lower()
    return spellings
