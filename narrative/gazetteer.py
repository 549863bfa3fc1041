"""Finding known phrases in a text, whatever their case and endings."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from narrative.sentences import Span
from narrative.words import WORD, stem_of_folded
from ontology.text import fold

Value = TypeVar("Value")

_MOST_WORDS = 8
_SHORTEST_PLURAL = 4
_CLAUSE_END = re.compile(r"[.;]\s|\n")


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """Take a word, and return its English stem without case or accents."""
    return stem_of_folded(fold(word))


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
        matches = list(WORD.finditer(text, *span) if span else WORD.finditer(text))
        keys = [self._key(match[0]) for match in matches]
        first = 0
        while first < len(matches):
            longest = min(self._longest_from.get(keys[first], 0), len(matches) - first)
            for length in range(longest, 0, -1):
                words = tuple(keys[first : first + length])
                start = matches[first].start()
                end = matches[first + length - 1].end()
                if words in self._values and not _CLAUSE_END.search(text, start, end):
                    yield (start, end), self._values[words]
                    first += length
                    break
            else:
                first += 1
