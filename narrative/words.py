"""Words as numbers: stemmed, then hashed, so that no vocabulary has to be stored or agreed."""

import re
import zlib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

import numpy as np
import Stemmer
from numpy.typing import NDArray

from ontology.text import fold

BUCKETS = 1 << 20
Hashes = NDArray[np.uint32]

# Chinese and Japanese have no spaces, so each character is a word. "U&E" is one.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+(?:&[^\W_]+)?")
_FILLERS = frozenset(
    """a an the of to in on at for and or with by from as is was were be been it its this that these those
    has had have are i we he she they his her their our my me him them which who s""".split()  # noqa: SIM905
)
_VAGUE = frozenset(
    """not but all any can could would should did does done had got get went came said told then than when
    while after before about into over out off only just still also very some more much other another there
    here what why how one two three nobody someone anyone able unable because until since again today
    yesterday""".split()  # noqa: SIM905
)


@lru_cache(maxsize=200_000)
def word_hash(word: str) -> int | None:
    """None for a filler such as "the"."""
    folded = fold(word)
    if folded in _FILLERS:
        return None
    # A stemmer must not be shared between threads, and is quick to make.
    return zlib.crc32(Stemmer.Stemmer("english", 0).stemWord(folded[:50]).encode()) % BUCKETS


def hashes(text: str) -> list[int]:
    return [number for word in WORD.findall(text) if (number := word_hash(word)) is not None]


def distinct(numbers: Iterable[int]) -> Hashes:
    return np.unique(np.fromiter(numbers, np.uint32))


@cache
def everyday_words() -> frozenset[int]:
    return frozenset(hashes(_listed("everyday_words")))


@cache
def name_words() -> frozenset[str]:
    return frozenset(_listed("name_words").split())


def _listed(name: str) -> str:
    return (files("narrative") / "data" / f"{name}.txt").read_text(encoding="utf-8")


def is_worth_quoting(typed: str) -> bool:
    """As a reason. A number or a word such as "nobody" may count, but explains nothing."""
    return len(typed) > 2 and not typed[0].isdigit() and typed.lower() not in _VAGUE
