"""The narrative as an axis: the query's rarer words that a case has, and its closeness in meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from narrative.words import BUCKETS, Hashes
from similarity.space import Integers, entries_of, frozen, starts_of
from similarity.text_kernels import Comparison

_SHORT_TEXT = 20  # A case of up to this many words is never marked down for being longer than the query.

# A word's worth is its rarity, kept as a 16-bit number of steps.
_STEPS_A_NAT = 4_000
_MOST_STEPS = 65_535


@dataclass(frozen=True)
class Text:
    """One narrative: its distinct word hashes (`Passage.words`) and its quantised embedding.

    `vector` has the shape (dimensions,). It is empty or zero without an embedding.
    """

    words: Hashes
    vector: NDArray[np.int8]


@dataclass(frozen=True)
class TextRows:
    """Many narratives. Row i has the word hashes `words[starts[i]:starts[i + 1]]`.

    `vectors` has the shape (rows, dimensions). `scales`, shape (rows,), is one over the length of each,
    or 0 for a row with no embedding.
    """

    starts: Integers
    words: Hashes
    vectors: NDArray[np.int8]
    scales: NDArray[np.float32]

    @classmethod
    def of(cls, texts: Sequence[Text | None], dimensions: int | None = None) -> "TextRows":
        """Take a text or None for each case, and return them as read-only arrays.

        `dimensions` is by default that of the longest vector. A vector of any other length is left as zeros.
        """
        no_words = np.zeros(0, np.uint32)
        words = [text.words if text else no_words for text in texts]

        if dimensions is None:
            dimensions = max((len(text.vector) for text in texts if text), default=0)
        vectors = np.zeros((len(texts), dimensions), np.int8)
        for row, text in zip(vectors, texts, strict=True):
            if text and len(text.vector) == dimensions:
                row[:] = text.vector
        lengths = np.linalg.norm(vectors.astype(np.float32), axis=1)
        scales = np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)

        return cls(
            starts=starts_of(words),
            words=frozen(np.concatenate([no_words, *words])),
            vectors=frozen(vectors),
            scales=frozen(scales),
        )

    def words_in(self, rows: Integers) -> Hashes:
        """Take row numbers, and return the word hashes of those rows, end to end."""
        entries, _ = entries_of(self.starts, rows)
        return self.words[entries]


def compare(text: Text, cases: TextRows, cases_with_word: Integers, size: int) -> Comparison:
    """Take a query's text and the cases' texts, and return them ready for `narrative_scores`.

    `cases_with_word`, shape (BUCKETS,), counts the cases that have each word's hash, out of `size` cases.
    """
    rarity = np.log((size + 1) / np.maximum(cases_with_word[text.words], 1))
    worth = np.zeros(BUCKETS, np.uint16)
    worth[text.words] = np.ceil(rarity * _STEPS_A_NAT).clip(1, _MOST_STEPS)
    # A little is added to the total, so that having a query's one common word is no full match.
    total_worth = float(worth[text.words].sum()) + _STEPS_A_NAT / 2

    query = TextRows.of([text], dimensions=cases.vectors.shape[1])
    return Comparison(
        worth=worth,
        total_worth=total_worth,
        length=max(len(text.words), _SHORT_TEXT),
        vector=query.vectors[0],
        scale=float(query.scales[0]),
        starts=cases.starts,
        words=cases.words,
        vectors=cases.vectors,
        scales=cases.scales,
    )
