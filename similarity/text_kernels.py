"""The compiled loops over cases' words and embeddings."""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from similarity.compiling import compiled, prefetch
from similarity.space import Floats, Integers

# These are the likenesses of two reports that share nothing but their setting.
_UNRELATED = 0.1
_UNRELATED_BY_WORDS_ALONE = 0.2
_PART_OF_MEANING = 2 / 3
_PART_FOR_ALL_THE_WORDS = 0.8
_NO_MEANING = -2.0  # This stands in for a cosine where either side has no embedding.
_ROWS_AHEAD = 12
_CACHE_LINE_BYTES = 64
_CACHE_LINES_OF_WORDS = 6


class Comparison(NamedTuple):
    """A query's text beside the cases' texts. `similarity.texts.compare` makes one.

    The query has the first five fields. `worth`, shape (BUCKETS,), is the rarity of each of its words,
    and 0 for any other. `length` is in distinct words, and `scale` is one over the length of `vector`.
    The last four fields are those of the cases' `TextRows`.
    """

    worth: NDArray[np.uint16]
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
    """One case's score, from its `share` of the query's words and its cosine in `meaning`.

    Having nearly all the words counts for much, whatever the meaning, so that a search for a name finds it.
    """
    if meaning == _NO_MEANING:
        likeness = np.sqrt(share * brevity)
        unrelated = _UNRELATED_BY_WORDS_ALONE
    else:
        likeness = _PART_OF_MEANING * meaning + (1 - _PART_OF_MEANING) * share * brevity
        unrelated = _UNRELATED
    score: float = min(max((likeness - unrelated) / (1 - unrelated), 0.0), 1.0)
    return score + (1 - score) * share**8 * _PART_FOR_ALL_THE_WORDS


@compiled
def _meanings(rows: Integers, texts: Comparison) -> Floats:
    """The cosine of each row's embedding with the query's."""
    meanings = np.full(len(rows), _NO_MEANING)
    query = texts.vector
    vectors = texts.vectors
    scales = texts.scales
    for place in range(len(rows) if texts.scale else 0):
        coming_row = rows[min(place + _ROWS_AHEAD, len(rows) - 1)]
        coming_address = np.int64(vectors.ctypes.data) + len(query) * coming_row
        for offset in range(0, len(query), _CACHE_LINE_BYTES):
            prefetch(coming_address + offset)

        row = uint64(rows[place])
        total = np.int32(0)
        for column in range(len(query)):
            # The total is kept at 32 bits, or the loop is not vectorised well.
            total = np.int32(total + np.int32(vectors[row, column]) * np.int32(query[column]))
        if scales[row]:
            meanings[place] = total * texts.scale * scales[row]
    return meanings


@compiled
def _scores(rows: Integers, meanings: Floats, texts: Comparison) -> Floats:
    scores = np.empty(len(rows))
    starts = texts.starts
    words = texts.words
    worth = texts.worth
    for place in range(len(rows)):
        coming_row = rows[min(place + _ROWS_AHEAD, len(rows) - 1)]
        coming_address = np.int64(words.ctypes.data) + words.itemsize * starts[coming_row]
        for line in range(_CACHE_LINES_OF_WORDS):
            prefetch(coming_address + line * _CACHE_LINE_BYTES)

        entry = uint64(starts[rows[place]])
        stop = uint64(starts[rows[place] + 1])
        total = 0
        # A long case has more of the query's words by chance, so they count for less.
        brevity = np.sqrt(np.sqrt(texts.length / max(float(stop - entry), texts.length)))
        # This takes two words a turn. A `for` loop would be vectorised with gathers, which are slower.
        while entry < stop:
            total += worth[words[entry]]
            entry += uint64(1)
            if entry < stop:
                total += worth[words[entry]]
                entry += uint64(1)
        scores[place] = _score(total / texts.total_worth, brevity, meanings[place])
    return scores


@compiled
def narrative_scores(rows: Integers, texts: Comparison) -> Floats:
    """Take row numbers and a comparison, and return the rows' scores from 0 to 1, shape (rows,)."""
    return _scores(rows, _meanings(rows, texts), texts)


@compiled
def scoring_at_least(rows: Integers, least: Floats, texts: Comparison) -> Integers:
    """Take row numbers and the `least` score that each needs, and return the rows that reach it.

    Words are read only for the rows whose meaning leaves them a chance.
    """
    meanings = _meanings(rows, texts)
    hopeful = np.empty(len(rows), np.int64)
    count = 0
    for place in range(len(rows)):
        hopeful[count] = place
        count += least[place] <= _score(1.0, 1.0, meanings[place])
    hopeful = hopeful[:count]
    return rows[hopeful][least[hopeful] <= _scores(rows[hopeful], meanings[hopeful], texts)]
