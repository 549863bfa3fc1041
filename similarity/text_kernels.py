"""The compiled loops over cases' words and embeddings."""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from similarity.compiling import compiled, prefetch
from similarity.space import Floats, Integers

UNRELATED = 0.2  # the likeness of two reports that share nothing but their setting
_NO_MEANING = -2.0  # in place of a cosine, where either side has no embedding
_AHEAD = 12  # rows
_CACHE_LINE = 64


class Comparison(NamedTuple):
    """A query's text beside the cases' texts."""

    worth: NDArray[np.uint16]  # of each word, by its rarity; 0 unless the query has it
    total_worth: float
    length: int
    vector: NDArray[np.int8]
    scale: float
    starts: Integers
    words: Integers
    vectors: NDArray[np.int8]
    scales: NDArray[np.float32]


@compiled
def _score(share: float, brevity: float, meaning: float) -> float:
    """A loose resemblance counts for little beside a shared term. Nearly all the words count for much."""
    likeness = np.sqrt(share * brevity) if meaning == _NO_MEANING else (share * brevity + meaning) / 2
    above = min(max((likeness - UNRELATED) * (1 / (1 - UNRELATED)), 0.0), 1.0)
    score: float = above * np.sqrt(above)
    return score + (1 - score) * share**8 / 2


@compiled
def _meanings(rows: Integers, texts: Comparison) -> Floats:
    meanings, query, vectors, scales = (
        np.full(len(rows), _NO_MEANING),
        texts.vector,
        texts.vectors,
        texts.scales,
    )
    for n in range(len(rows) if texts.scale else 0):
        coming = np.int64(vectors.ctypes.data) + len(query) * rows[min(n + _AHEAD, len(rows) - 1)]
        for offset in range(0, len(query), _CACHE_LINE):
            prefetch(coming + offset)
        row, total = uint64(rows[n]), np.int32(0)
        for column in range(len(query)):
            # Kept at 32 bits, or the loop is not vectorised well.
            total = np.int32(total + np.int32(vectors[row, column]) * np.int32(query[column]))
        if scales[row]:
            meanings[n] = total * texts.scale * scales[row]
    return meanings


@compiled
def _scores(rows: Integers, meanings: Floats, texts: Comparison) -> Floats:
    scores, starts, words, worth = np.empty(len(rows)), texts.starts, texts.words, texts.worth
    for n in range(len(rows)):
        coming = np.int64(words.ctypes.data) + words.itemsize * starts[rows[min(n + _AHEAD, len(rows) - 1)]]
        for line in range(6):
            prefetch(coming + line * _CACHE_LINE)
        entry, stop, total = uint64(starts[rows[n]]), uint64(starts[rows[n] + 1]), 0
        brevity = np.sqrt(
            np.sqrt(texts.length / max(float(stop - entry), texts.length))
        )  # a long case has more by chance
        while entry < stop:  # a `for` loop would be vectorised with gathers, which are slower
            total += worth[words[entry]]
            entry += uint64(1)
            if entry < stop:
                total += worth[words[entry]]
                entry += uint64(1)
        scores[n] = _score(total / texts.total_worth, brevity, meanings[n])
    return scores


@compiled
def narrative_scores(rows: Integers, texts: Comparison) -> Floats:
    return _scores(rows, _meanings(rows, texts), texts)


@compiled
def scoring_at_least(rows: Integers, least: Floats, texts: Comparison) -> Integers:
    """Words are read only for the rows whose meaning leaves them a chance."""
    meanings, kept, count = _meanings(rows, texts), np.empty(len(rows), np.int64), 0
    for n in range(len(rows)):
        kept[count] = n
        count += least[n] <= _score(1.0, 1.0, meanings[n])
    kept = kept[:count]
    return rows[kept][least[kept] <= _scores(rows[kept], meanings[kept], texts)]
