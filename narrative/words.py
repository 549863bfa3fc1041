"""Words as numbers: stemmed, then hashed, so that no vocabulary has to be stored or agreed."""

import re
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import accumulate

import numpy as np
import Stemmer
from numpy.typing import NDArray

from ontology.text import fold

BUCKETS = 1 << 20  # Every word's hash is below this.
Hashes = NDArray[np.uint32]

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(
    rf"""
    [{_UNSPACED}]         # Chinese and Japanese have no spaces, so each character is a word.
    | [^\W_{_UNSPACED}]+  # Any other word is a run of letters and digits.
      (?: &[^\W_]+ )?     # "U&E" is one word.
    """,
    re.VERBOSE,
)
_WORD_AS_A_GROUP = re.compile(f"({WORD.pattern})", WORD.flags)
_MOST_LETTERS_STEMMED = 50
_SHORTEST_WORTH_QUOTING = 3


def word_set(words: str) -> frozenset[str]:
    """Take words with white space between them, and return them as a set."""
    return frozenset(words.split())


_FILLERS = word_set(
    """a an the of to in on at for and or with by from as is was were be been it its this that these those
    has had have are i we he she they his her their our my me him them which who s"""
)
_VAGUE = word_set(
    """not but all any can could would should did does done had got get went came said told then than when
    while after before about into over out off only just still also very some more much other another there
    here what why how one two three nobody someone anyone able unable because until since again today
    yesterday"""
)


def stem_of_folded(word: str) -> str:
    """Take a word that has no capitals or accents, and return its English stem."""
    # A stemmer must not be shared between threads, and is quick to make without its cache.
    stemmer = Stemmer.Stemmer("english", 0)
    return str(stemmer.stemWord(word[:_MOST_LETTERS_STEMMED]))


@lru_cache(maxsize=200_000)
def word_hash(word: str) -> int | None:
    """Take a word, and return the hash of its stem, or None for a filler such as "the"."""
    folded = fold(word)
    if folded in _FILLERS:
        return None
    return zlib.crc32(stem_of_folded(folded).encode()) % BUCKETS


def words_in(text: str) -> list[str]:
    """Take a text, and return its words in order."""
    if text.isascii() and text.encode().replace(b" ", b"").isalnum():  # As plain words nearly always are.
        return text.split()
    return WORD.findall(text)


def words_and_starts(text: str) -> tuple[list[str], list[int]]:
    """Take a text, and return its words in order, and the position at which each starts."""
    pieces = _WORD_AS_A_GROUP.split(text)  # Gaps and words in turn, with a gap at each end.
    ends = list(accumulate(map(len, pieces)))
    return pieces[1::2], ends[:-1:2]


def hashes(text: str) -> list[int]:
    """Take a text, and return its words' hashes in order, with repeats and without fillers."""
    return [number for number in map(word_hash, words_in(text)) if number is not None]


def distinct(numbers: Iterable[int]) -> Hashes:
    """Take hashes, and return them as a sorted array with no repeats."""
    return np.sort(np.fromiter(set(numbers), np.uint32))


@cache
def everyday_words() -> frozenset[int]:
    """Return the hashes of ordinary words that are not names."""
    return frozenset(hashes(_word_list("everyday_words")))


@cache
def name_words() -> frozenset[str]:
    """Return the ordinary words that are also common names, in lower case."""
    return word_set(_word_list("name_words"))


def _word_list(name: str) -> str:
    return (files("narrative") / "data" / f"{name}.txt").read_text(encoding="utf-8")


def is_worth_quoting(typed: str) -> bool:
    """Take a word as it was typed, and return whether to show it as the reason for a match or a suggestion.

    A number or a word such as "nobody" may count towards one, but explains nothing.
    """
    return len(typed) >= _SHORTEST_WORTH_QUOTING and not typed[0].isdigit() and typed.lower() not in _VAGUE
