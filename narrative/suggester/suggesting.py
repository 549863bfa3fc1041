"""Suggesting terms for a text, with calibrated confidences."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from narrative import storing
from narrative.bags import count_rows
from narrative.embedding.vectors import Vectors, unit
from narrative.passages import Passage
from narrative.suggester.term_names import Names, SpeltOut
from narrative.words import BUCKETS, Hashes

FORMAT = 3  # Raise this when a suggester's parts change. Stored ones are then trained again.
SURE_ENOUGH = 0.04  # An axis gets nothing if its best term is below this.
LEAST_CONFIDENCE = 0.005
MEANING_WEIGHT = 0.3  # This is the weight of embeddings beside words, in how alike two texts are.
_CONFIDENCE_DECIMALS = 4

# How much say the examples have, against the terms' own names.
_EXAMPLES_FOR_HALF_THE_SAY = 20
_SAY_IN_THE_SHORTEST_TEXT = 0.4
_WORDS_TO_ADD_A_FULL_SAY = 20
_IMAGINED_EXAMPLES_A_TERM = 0.3
_NEARLY_ALL_THE_SAY = 0.98  # Beyond this the names would change nothing, and they are slow to compare.

# The log odds of a term from its names alone. docs/matching.md says where these come from.
_ODDS_BY_MEANING = 1.5
_MORE_ODDS_BY_MEANING_IN_A_PHRASE = 3.0  # A phrase means one thing, and a report means many.
_WORDS_IN_A_PHRASE = 3
_ODDS_BY_WORDS = 3.8
_ODDS_BY_RARE_WORDS = 0.75
_ODDS_AGAINST_ANY_TERM = 2.5
_ODDS_AGAINST_BY_LOG_OF_TERMS = 0.67
_FEWEST_TERMS_ASSUMED = 100  # The odds were fitted on large axes, and would be too generous on a small one.
_MOST_TERMS_EXPECTED = 2  # Few reports have more on one axis.

_FULL_STOP = -1  # It stands among the hashes, and no pair is made across it.
_PAIR_MULTIPLIER = 1_000_003
_PAIR_BUCKETS = 2**32 - BUCKETS


@dataclass(frozen=True)
class Suggestion:
    """A term, by its axis's name and its code, with the probability that it applies."""

    axis: str
    code: str
    confidence: float


@dataclass(frozen=True)
class Examples:
    """The tagged texts, kept only as hashed features and vectors.

    - `vocabulary` has the sorted `features` that at least two texts have, and `rarity` the weight of each.
    - `words`, sparse with the shape (vocabulary, examples), has each text as a unit column of TF-IDF.
    - `vectors`, shape (examples, dimensions), are the texts' embeddings less their `centre`, quantised.
    """

    vocabulary: Hashes
    rarity: Vectors
    words: csr_array
    centre: Vectors
    vectors: NDArray[np.int8]

    @cached_property
    def meanings(self) -> Vectors:
        """The centred embeddings as unit vectors, shape (examples, dimensions)."""
        return unit(self.vectors.astype(np.float32))

    def weigh(self, features: list[Hashes]) -> csr_array:
        """Take each text's `features`, and return sparse unit rows of TF-IDF, shape (texts, vocabulary)."""
        rows = count_rows(self.vocabulary, features)
        rows.data = (1 + np.log(rows.data)) * self.rarity[rows.indices]
        sizes = np.diff(rows.indptr)
        is_filled = sizes > 0
        lengths = np.sqrt(np.add.reduceat(rows.data**2, rows.indptr[:-1][is_filled]))
        rows.data /= np.repeat(lengths, sizes[is_filled])
        return rows

    def likeness(self, weighed: csr_array, vector: Vectors) -> Vectors:
        """Take a text's row from `weigh` and its embedding. Return its likeness to each example.

        The result has the shape (examples,). It is the cosine in words, plus a part of the cosine in meaning.
        """
        likeness = weighed.data @ self.words[weighed.indices]
        if vector.shape == self.centre.shape and vector.any():
            likeness += MEANING_WEIGHT * (self.meanings @ unit(vector - self.centre))
        return np.asarray(likeness)


@dataclass(frozen=True)
class AxisModel:
    """What is known about one axis, whose offered terms are `codes`.

    - `examples` is how many texts it learned from, and `counts`, shape (terms,), how many have each term.
    - `tagged`, sparse with the shape (terms, all examples), says which examples those are.
    - `pull`, shape (all examples, terms with a count), has the coefficients of the kernel ridge regression.
    - `blend` has a logistic coefficient for each column of `evidence`.
    """

    name: str
    codes: list[str]
    names: Names
    examples: int
    counts: Vectors
    tagged: csr_array
    pull: NDArray[np.float16]
    blend: Vectors

    @cached_property
    def _used_terms(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.counts)

    @cached_property
    def _pull_as_float32(self) -> Vectors:
        return self.pull.astype(np.float32)

    def confidences(self, passage: Passage, likeness: Vectors) -> Vectors:
        """Take a passage and its `Examples.likeness`, and return each term's probability, shape (terms,)."""
        spelt_out = self.names.spelt_out(passage)
        from_examples = self._from_examples(passage, spelt_out, likeness)
        say = self._say_of_examples(passage)
        if say >= _NEARLY_ALL_THE_SAY:
            return from_examples
        return np.asarray(say * from_examples + (1 - say) * self._from_names(passage, spelt_out))

    def _say_of_examples(self, passage: Passage) -> float:
        by_number = self.examples / (self.examples + _EXAMPLES_FOR_HALF_THE_SAY)
        # The blend was calibrated on whole reports. In a few words, a term's own name says more.
        by_length = min(1, _SAY_IN_THE_SHORTEST_TEXT + len(passage.words) / _WORDS_TO_ADD_A_FULL_SAY)
        return by_number * by_length

    def _from_examples(self, passage: Passage, spelt_out: SpeltOut, likeness: Vectors) -> Vectors:
        predicted = base_rates(self.counts, self.examples)
        predicted[self._used_terms] += likeness @ self._pull_as_float32
        by_term = evidence(self.names, passage, spelt_out, predicted, self.counts, self.examples)
        return np.asarray(expit(by_term @ self.blend))

    def _from_names(self, passage: Passage, spelt_out: SpeltOut) -> Vectors:
        in_meaning = self.names.alike_by_name(passage) + self.names.alike_by_definition(passage)
        brevity = _WORDS_IN_A_PHRASE / max(len(passage.words), _WORDS_IN_A_PHRASE)
        odds_for = (
            (_ODDS_BY_MEANING + _MORE_ODDS_BY_MEANING_IN_A_PHRASE * brevity) * in_meaning
            + _ODDS_BY_WORDS * np.maximum(spelt_out.share, self.names.said_in_other_words(passage))
            + _ODDS_BY_RARE_WORDS * spelt_out.rare_share
        )
        log_of_terms = np.log(max(len(self.codes), _FEWEST_TERMS_ASSUMED))
        chances = expit(odds_for - _ODDS_AGAINST_ANY_TERM - _ODDS_AGAINST_BY_LOG_OF_TERMS * log_of_terms)
        return np.asarray(chances / max(1, chances.sum() / _MOST_TERMS_EXPECTED))

    def pull_of(self, term: int) -> Vectors:
        """Take a term's place in `codes`. Return how much each example speaks for it, shape (examples,)."""
        if not self.counts[term]:
            return np.zeros(len(self.pull), np.float32)
        return self._pull_as_float32[:, np.searchsorted(self._used_terms, term)]


@dataclass(frozen=True)
class Suggester:
    """A model for each axis, and the examples that they share. `train_suggester` makes one.

    `public_words` has the hashes of the words that come from no report.
    """

    examples: Examples
    axes: list[AxisModel]
    public_words: Hashes

    @classmethod
    def from_bytes(cls, data: bytes) -> "Suggester":
        """Take what `to_bytes` returned, and return the same suggester."""
        return storing.from_bytes(data, cls, [Examples, AxisModel, Names])

    def to_bytes(self) -> bytes:
        """Return it as a NumPy archive."""
        return storing.to_bytes(self)

    @cached_property
    def guard(self) -> frozenset[int]:
        """The public words, for `Reader.read`. A text cut down to these cannot probe for a name."""
        return frozenset(self.public_words.tolist())

    def suggest(
        self, passage: Passage, top: int = 3, axes: Collection[str] | None = None
    ) -> list[Suggestion]:
        """Take a passage, and return at most `top` terms for each axis, the surest first.

        `axes` limits them to the axes named.
        """
        weighed = self.examples.weigh([features(passage)])
        if not weighed.nnz and self.guard.isdisjoint(passage.words.tolist()):
            return []  # With no known word, only the base rates would be speaking.
        likeness = self.examples.likeness(weighed, passage.vector)
        suggestions: list[Suggestion] = []
        for axis in self.axes:
            if axes is None or axis.name in axes:
                suggestions += _surest(axis, axis.confidences(passage, likeness), top)
        return suggestions


def _surest(axis: AxisModel, confidences: Vectors, top: int) -> Iterator[Suggestion]:
    for term in np.argsort(-confidences, kind="stable")[:top]:
        if confidences.max() >= SURE_ENOUGH and confidences[term] >= LEAST_CONFIDENCE:
            confidence = round(float(confidences[term]), _CONFIDENCE_DECIMALS)
            yield Suggestion(axis.name, axis.codes[term], confidence)


def features(passage: Passage) -> Hashes:
    """Take a passage, and return the hashes of its words and of its pairs of neighbouring words."""
    words: list[int] = []
    for sentence in passage.sentences:
        words += sentence.hashes
        words.append(_FULL_STOP)
    numbers = np.array(words, np.int64)
    is_word = numbers != _FULL_STOP
    # Pairs are numbered above all words, so that the two never collide.
    pairs = BUCKETS + (numbers[:-1] * _PAIR_MULTIPLIER + numbers[1:]) % _PAIR_BUCKETS
    return np.concatenate([numbers[is_word], pairs[is_word[:-1] & is_word[1:]]]).astype(np.uint32)


def base_rates(counts: Vectors, examples: int) -> Vectors:
    """Take each term's `counts` among so many `examples`, and return its share of them, shape (terms,).

    The shares are pulled towards zero while there are few examples.
    """
    return np.asarray(counts / (examples + _EXAMPLES_FOR_HALF_THE_SAY), np.float32)


def evidence(
    names: Names, passage: Passage, spelt_out: SpeltOut, predicted: Vectors, counts: Vectors, examples: int
) -> Vectors:
    """Return what speaks for each term of an axis, shape (terms, 8), for `AxisModel.blend` to weigh.

    `predicted` is the ridge regression's value for each term, and `counts` are out of so many `examples`.
    Both have the shape (terms,).
    """
    root_of_predicted = np.sqrt(np.maximum(predicted, 0))
    log_base_rate = np.log((counts + _IMAGINED_EXAMPLES_A_TERM) / (examples + _EXAMPLES_FOR_HALF_THE_SAY))
    intercept = np.ones(len(counts))
    columns = [
        root_of_predicted,
        predicted,
        log_base_rate,
        names.alike_by_definition(passage),
        spelt_out.share,
        spelt_out.rare_share,
        root_of_predicted * spelt_out.share,
        intercept,
    ]
    return np.array(columns, np.float32).T
