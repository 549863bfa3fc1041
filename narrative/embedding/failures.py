"""Moving a text's vector from its topic towards how things went wrong.

The failure examples tell each of several hundred failures in six ways. What varies between the tellings of
one failure, such as the writer and the setting, is played down. A ridge regression then says which failures
a text resembles, and those are added to its vector. Nothing here is learned from a hospital's reports.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from scipy.sparse import csr_array

from narrative.embedding.vectors import Vectors, unit
from narrative.words import Hashes

_RIDGE = 2.0
_MEANING_BESIDE_WORDS = 0.5
# The failures' part of the vector is at most this many times as long as the text's own part.
_MOST_PULL = 2.0
_RESEMBLANCE_FOR_MOST_PULL = 0.024  # This is the median for ward writing. Other kinds of text get less.


@dataclass(frozen=True)
class WeighedText:
    """A text's word hashes, their `weights`, and the unit `vector` that is the weighted sum of its words."""

    words: list[int]
    weights: Vectors
    vector: Vectors


@dataclass(frozen=True)
class Failures:
    """What the failure examples teach.

    - `centre`, shape (dimensions,), is their mean, and `whitening` plays down what varies within a failure.
    - `by_word`, shape (vocabulary, failures), and `by_meaning`, shape (dimensions, failures), are the
      regression's coefficients.
    - `vectors`, shape (failures, dimensions), has the mean of each failure's tellings.
    """

    centre: Vectors
    whitening: Vectors
    vocabulary: Hashes
    by_word: NDArray[np.float16]
    by_meaning: Vectors
    vectors: Vectors

    @classmethod
    def learn(cls, examples: Sequence[WeighedText], failure_of_each: Sequence[str]) -> "Failures":
        """Take the examples and the name of each one's failure, and return what they teach."""
        names, numbers = np.unique(failure_of_each, return_inverse=True)
        tells = np.eye(len(names), dtype=np.float32)[numbers]  # (examples, failures)

        sums = np.array([example.vector for example in examples])
        centre = sums.mean(axis=0)
        whitening = _whitening(unit(sums - centre), tells)
        meanings = unit((sums - centre) @ whitening)

        vocabulary, words = _word_rows(examples)
        kernel = (words @ words.T).toarray() + _MEANING_BESIDE_WORDS * meanings @ meanings.T
        kernel[np.diag_indices(len(examples))] += _RIDGE
        pull = solve(kernel, tells - tells.mean(axis=0), assume_a="positive definite", overwrite_a=True)
        return cls(
            centre=centre,
            whitening=whitening,
            vocabulary=vocabulary,
            by_word=(words.T @ pull).astype(np.float16),
            by_meaning=_MEANING_BESIDE_WORDS * meanings.T @ pull,
            vectors=unit(tells.T @ meanings),
        )

    @cached_property
    def _row_of(self) -> dict[int, int]:
        return {number: row for row, number in enumerate(self.vocabulary.tolist())}

    @cached_property
    def _by_word_as_float32(self) -> Vectors:
        return self.by_word.astype(np.float32)

    def embed(self, texts: Sequence[WeighedText]) -> Vectors:
        """Take texts, and return their unit vectors, shape (texts, dimensions).

        A text with no meaning gets zeros.
        """
        sums = np.array([text.vector for text in texts], np.float32).reshape(len(texts), len(self.centre))
        meanings = unit((sums - self.centre) @ self.whitening)
        resemblances = meanings @ self.by_meaning
        for resemblance, text in zip(resemblances, texts, strict=True):
            resemblance += self._resemblance_in_words(text)

        # Squaring leaves the few failures that stand out, and not the hundreds that fit a little by chance.
        towards = np.maximum(resemblances, 0) ** 2 @ self.vectors
        lengths = np.maximum(np.linalg.norm(towards, axis=1, keepdims=True), _RESEMBLANCE_FOR_MOST_PULL)
        has_meaning = sums.any(axis=1, keepdims=True)
        return unit(np.where(has_meaning, meanings + _MOST_PULL * towards / lengths, 0))

    def _resemblance_in_words(self, text: WeighedText) -> Vectors:
        known = [place for place, number in enumerate(text.words) if number in self._row_of]
        rows = [self._row_of[text.words[place]] for place in known]
        return text.weights[known] @ self._by_word_as_float32[rows]


def _whitening(vectors: Vectors, tells: Vectors) -> Vectors:
    """It shrinks each direction by how much the tellings of one failure differ along it."""
    means = tells.T @ vectors / tells.sum(axis=0)[:, None]
    differences = vectors - tells @ means
    variances, directions = np.linalg.eigh(differences.T @ differences)
    return np.asarray(directions / np.sqrt(variances + variances.mean()), np.float32)


def _word_rows(examples: Sequence[WeighedText]) -> tuple[Hashes, csr_array]:
    """The examples' sorted hashes, and their weights as a sparse array of shape (examples, vocabulary)."""
    numbers = np.concatenate([np.array(example.words, np.uint32) for example in examples])
    weights = np.concatenate([example.weights for example in examples])
    owners = np.repeat(np.arange(len(examples)), [len(example.words) for example in examples])
    vocabulary, columns = np.unique(numbers, return_inverse=True)
    return vocabulary, csr_array((weights, (owners, columns)), (len(examples), len(vocabulary)))
