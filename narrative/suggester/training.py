"""Training a suggester: kernel ridge regression on tagged texts, blended with the terms' own names.

Ridge gives each example's leave-one-out prediction for free. The blend is a logistic regression on
those, so its confidences are calibrated on predictions that never saw their own answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy.linalg import cholesky, lapack
from scipy.sparse import csr_array
from scipy.special import expit

from narrative.bags import in_how_many
from narrative.dictionary import Dictionary
from narrative.embedding.vectors import Vectors, quantise
from narrative.passages import Passage, Reader
from narrative.starter_texts import starter_texts
from narrative.suggester.suggesting import (
    MEANING_WEIGHT,
    AxisModel,
    Examples,
    Suggester,
    base_rates,
    evidence,
    features,
)
from narrative.suggester.term_names import Names
from narrative.words import Hashes, distinct, everyday_words, hashes
from ontology import Axis, AxisKind, Tags, Taxonomy, Term

MOST_EXAMPLES = 6_000  # Time grows with the cube of this, and memory with its square.
_RIDGE = 0.7
_IMAGINED_ZERO_VECTORS = 10  # With few examples, these keep the centre from being one of them.

_ROWS_TO_CALIBRATE_ON = 2_500
# A wrong term is easy if both its prediction and its share spelt out are below these. Only some are kept.
_EASY_PREDICTION = 0.02
_EASY_SHARE = 0.6
_EASY_TERMS_A_ROW = 30

_USUAL_BLEND = np.array([11.0, -2.0, 0.0, 3.0, 1.5, 1.0, 0.0, -7.0])  # These follow `evidence`'s columns.
_TRUST_IN_USUAL_BLEND = 0.5
_BLEND_TOLERANCE = 1e-2


@dataclass(frozen=True)
class Example:
    """A text to learn from: its `passage`, and its confirmed term codes by axis name."""

    passage: Passage
    tags: Tags


def train_suggester(taxonomy: Taxonomy, examples: Sequence[Example], reader: Reader) -> Suggester:
    """Take a taxonomy, examples and the reader that made their passages, and return a suggester.

    Only the first `MOST_EXAMPLES` are used. With none, it suggests from the terms' names and definitions.
    """
    dimensions = reader.embedder.dimensions if reader.embedder else 0
    examples = examples[:MOST_EXAMPLES]
    stored = _store([example.passage for example in examples], dimensions)
    kernel = _Kernel(stored)

    models = []
    for axis in taxonomy.values():
        offered = [term for term in axis.terms.values() if not term.retired]
        if not offered or axis.kind == AxisKind.UNIT:
            continue
        model = _untrained(axis, offered, Names.of(offered, reader), len(examples))
        rows = _rows_that_answer(axis, taxonomy, examples)
        if any(examples[row].tags.get(axis.name) for row in rows):
            model = _fit(model, axis, examples, rows, kernel.inverse(rows))
        models.append(model)
    return Suggester(stored, models, _words_from_no_report(taxonomy, reader.dictionary))


def _store(passages: list[Passage], dimensions: int) -> Examples:
    features_by_text = [features(passage) for passage in passages]
    vocabulary, texts_with_feature = in_how_many(features_by_text)
    is_shared = texts_with_feature > 1

    vectors = np.array([passage.vector for passage in passages], np.float32)
    vectors = vectors.reshape(len(passages), dimensions)
    centre = vectors.sum(axis=0) / (len(passages) + _IMAGINED_ZERO_VECTORS)
    has_vector = vectors.any(axis=1, keepdims=True)

    without_words = Examples(
        vocabulary=vocabulary[is_shared],
        rarity=np.log(1 + len(passages) / texts_with_feature[is_shared]).astype(np.float32),
        words=csr_array((0, 0)),
        centre=centre,
        vectors=quantise((vectors - centre) * has_vector),
    )
    return replace(without_words, words=without_words.weigh(features_by_text).T.tocsr())


class _Kernel:
    """How alike every two examples are. Axes that learn from the same examples share one inversion."""

    def __init__(self, stored: Examples) -> None:
        self._likeness = (stored.words.T @ stored.words).toarray()
        self._likeness += MEANING_WEIGHT * stored.meanings @ stored.meanings.T
        self._inverses: dict[tuple[int, ...], Vectors] = {}

    def inverse(self, rows: tuple[int, ...]) -> Vectors:
        if rows not in self._inverses:
            self._inverses[rows] = self._invert(rows)
        return self._inverses[rows]

    def _invert(self, rows: tuple[int, ...]) -> Vectors:
        matrix = self._likeness.take(rows, axis=0).take(rows, axis=1)
        matrix[np.diag_indices(len(rows))] += _RIDGE
        # It is symmetric, and its transpose is in the order in which LAPACK needs no copy.
        factor = cholesky(matrix.T, overwrite_a=True, check_finite=False)
        # LAPACK fills only the upper half of the symmetric inverse.
        upper, _ = lapack.spotri(factor, overwrite_c=True)
        inverse: Vectors = upper + upper.T
        np.fill_diagonal(inverse, upper.diagonal())
        return inverse


def _untrained(axis: Axis, terms: Sequence[Term], names: Names, example_count: int) -> AxisModel:
    return AxisModel(
        name=axis.name,
        codes=[term.code for term in terms],
        names=names,
        examples=0,
        counts=np.zeros(len(terms), np.float32),
        tagged=csr_array((len(terms), example_count), dtype=np.float32),
        pull=np.zeros((example_count, 0), np.float16),
        blend=_USUAL_BLEND.astype(np.float32),
    )


def _rows_that_answer(axis: Axis, taxonomy: Taxonomy, examples: Sequence[Example]) -> tuple[int, ...]:
    """The examples in which the lack of a term on this axis means that it does not apply.

    A reporter who tagged any axis has passed over the rest. A reviewer's axis may just not be filled in yet.
    """
    asked_of_reporter = [name for name in taxonomy if taxonomy[name].kind.asked_of_reporter]
    telling_axes = asked_of_reporter if axis.name in asked_of_reporter else [axis.name]
    rows = []
    for row, example in enumerate(examples):
        if any(example.tags.get(name) for name in telling_axes):
            rows.append(row)
    return tuple(rows)


@dataclass(frozen=True)
class _Answers:
    """The terms that an axis's examples have. Only the terms that some example has get a column."""

    counts: Vectors  # (terms,)
    used_terms: NDArray[np.intp]  # (used terms,)
    has_term: Vectors  # (examples, used terms)

    @classmethod
    def of(cls, axis: Axis, codes: Sequence[str], examples: Sequence[Example]) -> "_Answers":
        number_of = {code: number for number, code in enumerate(codes)}
        counts = np.zeros(len(codes), np.float32)
        terms_by_example = []
        for example in examples:
            current = {axis.current(code) for code in example.tags.get(axis.name, ())}
            terms = [number_of[code] for code in current if code in number_of]
            counts[terms] += 1
            terms_by_example.append(terms)

        used_terms = np.flatnonzero(counts)
        has_term = np.zeros((len(examples), len(used_terms)), np.float32)
        for row, terms in zip(has_term, terms_by_example, strict=True):
            row[np.searchsorted(used_terms, terms)] = 1
        return cls(counts, used_terms, has_term)

    def for_every_term(self, by_used_term: Vectors) -> Vectors:
        by_term = np.zeros_like(self.counts)
        by_term[self.used_terms] = by_used_term
        return by_term


def _fit(
    untrained: AxisModel, axis: Axis, all_examples: Sequence[Example], rows: Sequence[int], inverse: Vectors
) -> AxisModel:
    examples = [all_examples[row] for row in rows]
    answers = _Answers.of(axis, untrained.codes, examples)
    above_base_rate = answers.has_term - base_rates(answers.counts, len(examples))[answers.used_terms]
    pull = inverse @ above_base_rate
    predicted_when_left_out = np.asarray(answers.has_term - pull / np.diag(inverse)[:, None], np.float32)
    blend = _calibrate(untrained.names, examples, answers, predicted_when_left_out)

    pull_of_all = np.zeros((len(all_examples), len(answers.used_terms)), np.float16)
    pull_of_all[list(rows)] = pull
    places, columns = np.nonzero(answers.has_term)
    cells = (answers.used_terms[columns], np.take(rows, places))
    tagged = csr_array((np.ones(len(places), np.float32), cells), untrained.tagged.shape)
    return replace(
        untrained, examples=len(examples), counts=answers.counts, tagged=tagged, pull=pull_of_all, blend=blend
    )


def _calibrate(
    names: Names, examples: Sequence[Example], answers: _Answers, predicted_when_left_out: Vectors
) -> Vectors:
    """The blend, from a sample of pairs of an example and a term. Each stands for those like it left out."""
    random = np.random.default_rng(0)
    term_count = len(answers.counts)
    sampled_evidence = []
    sampled_answers = []
    sample_weights = []
    for row in random.permutation(len(examples))[:_ROWS_TO_CALIBRATE_ON]:
        passage = examples[row].passage
        predicted = answers.for_every_term(predicted_when_left_out[row])
        has_term = answers.for_every_term(answers.has_term[row])
        spelt_out = names.spelt_out(passage)
        by_term = evidence(names, passage, spelt_out, predicted, answers.counts - has_term, len(examples))

        is_easy = (has_term == 0) & (predicted < _EASY_PREDICTION) & (spelt_out.share < _EASY_SHARE)
        chance_kept = np.where(is_easy, min(1, _EASY_TERMS_A_ROW / term_count), 1)
        is_kept = random.random(term_count) < chance_kept
        sampled_evidence.append(by_term[is_kept])
        sampled_answers.append(has_term[is_kept])
        sample_weights.append(1 / chance_kept[is_kept])
    return _logistic_regression(
        np.concatenate(sampled_evidence), np.concatenate(sampled_answers), np.concatenate(sample_weights)
    )


def _logistic_regression(samples: Vectors, answers: Vectors, weights: Vectors) -> Vectors:
    """It is pulled towards the usual blend, which is all that a handful of examples can support."""
    precise_samples = samples.astype(np.float64)

    def loss_and_gradient(blend: Vectors) -> tuple[float, Vectors]:
        log_odds = precise_samples @ blend
        misfit = weights @ (np.logaddexp(0, log_odds) - answers * log_odds)
        misfit_gradient = precise_samples.T @ (weights * (expit(log_odds) - answers))
        from_usual = blend - _USUAL_BLEND
        penalty = _TRUST_IN_USUAL_BLEND * (from_usual @ from_usual) / 2
        return misfit + penalty, misfit_gradient + _TRUST_IN_USUAL_BLEND * from_usual

    fitted = scipy.optimize.minimize(
        loss_and_gradient, _USUAL_BLEND, jac=True, method="BFGS", tol=_BLEND_TOLERANCE
    )
    return np.asarray(fitted.x, np.float32)


def _words_from_no_report(taxonomy: Taxonomy, dictionary: Dictionary) -> Hashes:
    """Everyday words, and those of the dictionary, the taxonomy and the starter examples."""
    texts = []
    for entry in dictionary.entries:
        texts += [entry.written, entry.means]
    for axis in taxonomy.values():
        for term in axis.terms.values():
            texts += [term.label, term.definition, term.hint, *term.synonyms]
    return distinct([*everyday_words(), *_words_of_starter_texts(), *hashes(" ".join(texts))])


@cache
def _words_of_starter_texts() -> frozenset[int]:
    return frozenset(hashes(" ".join(text.narrative for text in starter_texts())))
