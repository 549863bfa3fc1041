"""The narrative as an axis: the query's rarer words that a case has, and its closeness in meaning."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from narrative.words import BUCKETS, Hashes
from similarity.space import Integers, entries_of, frozen, starts_of
from similarity.text_kernels import Comparison

_SHORT_TEXT = 20  # words; a shorter query is not at odds with a case of this length
_WORTH_STEPS = 4_000


@dataclass(frozen=True)
class Text:
    words: Hashes  # distinct
    vector: NDArray[np.int8]  # empty or zero without an embedding


@dataclass(frozen=True)
class TextRows:
    starts: Integers
    words: Hashes
    vectors: NDArray[np.int8]
    scales: NDArray[np.float32]  # one over each vector's length, or 0

    @classmethod
    def of(cls, texts: Sequence[Text | None], dimensions: int | None = None) -> "TextRows":
        words = [text.words if text else np.zeros(0, np.uint32) for text in texts]
        if dimensions is None:
            dimensions = max((len(text.vector) for text in texts if text), default=0)
        vectors = np.zeros((len(texts), dimensions), np.int8)
        for row, text in zip(vectors, texts, strict=True):
            if text and len(text.vector) == dimensions:
                row[:] = text.vector
        lengths = np.linalg.norm(vectors.astype(np.float32), axis=1)
        scales = np.divide(1, lengths, out=np.zeros_like(lengths), where=lengths > 0)
        return cls(
            starts_of(words),
            frozen(np.concatenate([np.zeros(0, np.uint32), *words])),
            frozen(vectors),
            frozen(scales),
        )

    def words_in(self, rows: Integers) -> Hashes:
        return self.words[entries_of(self.starts, rows)[0]]


def compare(text: Text, cases: TextRows, cases_with_word: Integers, size: int) -> Comparison:
    query, worth = TextRows.of([text], cases.vectors.shape[1]), np.zeros(BUCKETS, np.uint16)
    rarity = np.log((size + 1) / np.maximum(cases_with_word[text.words], 1))
    worth[text.words] = np.ceil(rarity * _WORTH_STEPS).clip(1, 65_535)
    # A little is added to the total, so that having a query's one common word is no full match.
    length, total = max(len(text.words), _SHORT_TEXT), float(worth[text.words].sum()) + _WORTH_STEPS / 2
    return Comparison(
        worth,
        total,
        length,
        query.vectors[0],
        float(query.scales[0]),
        cases.starts,
        cases.words,
        cases.vectors,
        cases.scales,
    )
