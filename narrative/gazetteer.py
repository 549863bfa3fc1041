"""Finding known phrases in a text, whatever their case and endings."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

import Stemmer

from narrative.sentences import Span
from narrative.words import WORD
from ontology.text import fold

Value = TypeVar("Value")
_MOST_WORDS = 8
_CLAUSE_END = re.compile(r"[.;]\s|\n")


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    return str(Stemmer.Stemmer("english", 0).stemWord(fold(word)[:50]))


def singular(word: str) -> str:
    """Gentler than a stem, for names: "pumps" is a pump, but "pumped" is not."""
    word = fold(word)
    return (
        word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is")) else word
    )


class Gazetteer(Generic[Value]):
    def __init__(self, phrases: Iterable[tuple[str, Value]], key: Callable[[str], str] = stem) -> None:
        """Of two values for one phrase, the later stands."""
        self._key = key
        self._values = {
            words: value for phrase, value in phrases if (words := tuple(map(key, WORD.findall(phrase))))
        }
        self._longest: dict[str, int] = {}
        for words in self._values:
            self._longest[words[0]] = min(max(len(words), self._longest.get(words[0], 0)), _MOST_WORDS)

    def find(self, text: str, span: Span | None = None) -> Iterator[tuple[Span, Value]]:
        """From the left, the longest first, and none across the end of a clause."""
        found = list(WORD.finditer(text, *(span or ())))
        keys, first = [self._key(each[0]) for each in found], 0
        while first < len(found):
            for length in range(min(self._longest.get(keys[first], 0), len(found) - first), 0, -1):
                start, end, words = (
                    found[first].start(),
                    found[first + length - 1].end(),
                    tuple(keys[first : first + length]),
                )
                if words in self._values and not _CLAUSE_END.search(text, start, end):
                    yield (start, end), self._values[words]
                    first += length - 1
                    break
            first += 1
