"""Finding known phrases in a text, whatever their case and endings."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from narrative.sentences import Span
from narrative.words import WORD, stem_of_folded, words_and_starts
from ontology.text import fold

Value = TypeVar("Value")

_MOST_WORDS = 8
_SHORTEST_PLURAL = 4
_CLAUSE_END = re.compile(r"[.;]\s|\n")


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Take a word, and return its English stem without case or accents."""
    return stem_of_folded(fold(word))


@lru_cache(maxsize=200_000)
def singular(word: str) -> str:
    """Take a word, and return it without case, accents or a plural "s".

    This is gentler than a stem, and so suits names: "pumps" is a pump, but "pumped" is not.
    """
    word = fold(word)
    if len(word) < _SHORTEST_PLURAL or word.endswith(("ss", "us", "is")):
        return word
    return word.removesuffix("s")


class Gazetteer(Generic[Value]):
    """Phrases of up to eight words, each with a value."""

    def __init__(self, phrases: Iterable[tuple[str, Value]], key: Callable[[str], str] = stem) -> None:
        """Take (phrase, value) pairs, and a `key` that gives the form in which words are compared.

        Of two values for one phrase, the later stands.
        """
        self._key = key
        self._values: dict[tuple[str, ...], Value] = {}
        self._longest_from: dict[str, int] = {}  # For a first word, the most words in a phrase.
        for phrase, value in phrases:
            words = tuple(map(key, WORD.findall(phrase)))
            if words:
                self._values[words] = value
                longest = max(len(words), self._longest_from.get(words[0], 0))
                self._longest_from[words[0]] = min(longest, _MOST_WORDS)

    def find(self, text: str, span: Span | None = None) -> Iterator[tuple[Span, Value]]:
        """Take a text, and yield the span and the value of each phrase in it, or in that `span` of it.

        It works from the left and takes the longest phrase. None runs across the end of a clause.
        """
        offset, stop = span or (0, len(text))
        typed, starts = words_and_starts(text[offset:stop])
        keys = list(map(self._key, typed))
        reached = 0
        for first in [place for place, key in enumerate(keys) if key in self._longest_from]:
            if first < reached:
                continue
            for length in range(min(self._longest_from[keys[first]], len(keys) - first), 0, -1):
                words = tuple(keys[first : first + length])
                if words not in self._values:
                    continue
                last = first + length - 1
                start = offset + starts[first]
                end = offset + starts[last] + len(typed[last])
                if not _CLAUSE_END.search(text, start, end):
                    yield (start, end), self._values[words]
                    reached = first + length
                    break
