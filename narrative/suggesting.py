"""Suggesting terms for a text, with calibrated confidences and the words that prompted them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import expit

from narrative.bags import count_rows
from narrative.embedding import Vectors, unit
from narrative.passages import Passage
from narrative.term_names import Names
from narrative.words import BUCKETS, Hashes, hashes, is_worth_quoting

SURE_ENOUGH = 0.04  # below this for its best term, an axis gets nothing
LEAST_CONFIDENCE = 0.005
MEANING_WEIGHT = 0.3  # of embeddings beside words, in how alike two texts are
_EXAMPLES_FOR_HALF_THE_SAY = 20
_PROMPTING_WORDS = 3


@dataclass(frozen=True)
class Suggestion:
    axis: str
    code: str
    confidence: float


@dataclass(frozen=True)
class Examples:
    """The tagged texts, kept only as hashed words and vectors."""

    vocabulary: Hashes  # words, and pairs of words, that at least two texts have
    rarity: Vectors
    words: csr_array  # feature by text
    centre: Vectors
    vectors: NDArray[np.int8]

    @cached_property
    def meanings(self) -> Vectors:
        return unit(self.vectors.astype(np.float32))

    def weigh(self, features: list[list[int]]) -> csr_array:
        rows = count_rows(self.vocabulary, features)
        rows.data = (1 + np.log(rows.data)) * self.rarity[rows.indices]
        lengths = np.sqrt(rows.power(2).sum(axis=1))
        rows.data /= np.repeat(lengths, np.diff(rows.indptr))
        return rows

    def likeness(self, weighed: csr_array, vector: Vectors) -> Vectors:
        alike = (weighed @ self.words).toarray()[0]
        if vector.shape == self.centre.shape and vector.any():
            alike += MEANING_WEIGHT * (self.meanings @ unit(vector - self.centre))
        return np.asarray(alike)


@dataclass(frozen=True)
class AxisModel:
    name: str
    codes: list[str]
    names: Names
    examples: int
    counts: Vectors  # examples of each term
    pull: NDArray[np.float16]  # example by used term: kernel ridge coefficients
    blend: Vectors  # the logistic coefficients of `evidence`

    @cached_property
    def _used(self) -> NDArray[np.intp]:
        return np.flatnonzero(self.counts)

    @cached_property
    def _pull(self) -> Vectors:
        return self.pull.astype(np.float32)

    def confidences(self, passage: Passage, likeness: Vectors) -> Vectors:
        spelt_out = self.names.spelt_out(passage)
        learned = base_rates(self.counts, self.examples)
        learned[self._used] += likeness @ self._pull
        trained = expit(
            evidence(self.names, passage, spelt_out, learned, self.counts, self.examples) @ self.blend
        )
        say = self.examples / (self.examples + _EXAMPLES_FOR_HALF_THE_SAY)
        # The blend was calibrated on whole reports. In a few words, a term's own name says more.
        say *= min(1, 0.4 + len(passage.words) / 20)
        return np.asarray(say * trained + (1 - say) * self._from_names(passage, spelt_out[0]))

    def _from_names(self, passage: Passage, share: Vectors) -> Vectors:
        """With no examples. docs/matching.md says where the coefficients come from."""
        by_name, by_definition = self.names.alike_in_meaning(passage.vectors)
        odds = 4.3 * (by_name + by_definition) + (4.4 if by_name.any() else 7) * share
        chances = expit(odds - 4.7 - 0.4 * np.log(max(len(self.codes), 10)))
        return np.asarray(chances / max(1, chances.sum() / 2))  # few reports have more than two terms an axis

    def pull_of(self, term: int) -> Vectors:
        """How much each example speaks for a term."""
        if not self.counts[term]:
            return np.zeros(len(self.pull), np.float32)
        return self._pull[:, np.searchsorted(self._used, term)]


@dataclass(frozen=True)
class Suggester:
    examples: Examples
    axes: list[AxisModel]
    public_words: Hashes

    @cached_property
    def guard(self) -> frozenset[int]:
        """Words that come from no report. A text cut down to these cannot probe for a name."""
        return frozenset(self.public_words.tolist())

    def suggest(
        self, passage: Passage, top: int = 3, axes: Collection[str] | None = None
    ) -> list[Suggestion]:
        """At most `top` terms an axis, the surest first."""
        weighed = self.examples.weigh([features(passage)])
        if not weighed.nnz and self.guard.isdisjoint(passage.words.tolist()):
            return []  # with no known word, only the base rates would be speaking
        likeness = self.examples.likeness(weighed, passage.vector)
        suggestions = []
        for axis in self.axes:
            if axes is None or axis.name in axes:
                confidences = axis.confidences(passage, likeness)
                suggestions += [
                    Suggestion(axis.name, axis.codes[term], round(float(confidences[term]), 4))
                    for term in np.argsort(-confidences, kind="stable")[:top]
                    if confidences.max() >= SURE_ENOUGH and confidences[term] >= LEAST_CONFIDENCE
                ]
        return suggestions

    def prompts(self, passage: Passage, suggestion: Suggestion) -> list[str]:
        """The text's own words that speak most for a term, in the order typed."""
        axis = next((axis for axis in self.axes if axis.name == suggestion.axis), None)
        if axis is None or suggestion.code not in axis.codes:
            return []
        term = axis.codes.index(suggestion.code)
        weighed = self.examples.weigh([features(passage)])
        pulls = weighed.data * (self.examples.words[weighed.indices] @ axis.pull_of(term))
        worth = dict(zip(self.examples.vocabulary[weighed.indices].tolist(), pulls.tolist(), strict=True))
        for number, share in axis.names.words_of(term).items():
            worth[number] = worth.get(number, 0) + 0.05 * share
        scores: dict[str, float] = {}
        for sentence in passage.sentences:
            for word in (word for word in sentence.words if is_worth_quoting(word.typed)):
                scores.setdefault(word.typed.lower(), sum(worth.get(n, 0) for n in hashes(word.plain)))
        best = sorted(scores, key=lambda typed: -scores[typed])[:_PROMPTING_WORDS]
        return [typed for typed in scores if typed in best and scores[typed] > max(0, scores[best[0]] / 3)]


def features(passage: Passage) -> list[int]:
    """Words, and pairs of neighbouring words, which are numbered above them."""
    found = []
    for sentence in passage.sentences:
        found += sentence.hashes
        found += [BUCKETS + (a * 1_000_003 + b) % (2**32 - BUCKETS) for a, b in pairwise(sentence.hashes)]
    return found


def base_rates(counts: Vectors, examples: int) -> Vectors:
    return np.asarray(counts / (examples + _EXAMPLES_FOR_HALF_THE_SAY), np.float32)


def evidence(
    names: Names,
    passage: Passage,
    spelt_out: tuple[Vectors, Vectors],
    learned: Vectors,
    counts: Vectors,
    examples: int,
) -> Vectors:
    """A row for each term. It needs no sentence vectors, which are not stored."""
    _, by_definition = names.alike_in_meaning(passage.vector[None, :])
    usual = np.log((counts + 0.3) / (examples + _EXAMPLES_FOR_HALF_THE_SAY))
    columns = [
        np.sqrt(np.maximum(learned, 0)),
        learned,
        usual,
        by_definition,
        *spelt_out,
        np.sqrt(np.maximum(learned, 0)) * spelt_out[0],
        np.ones(len(counts)),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)
