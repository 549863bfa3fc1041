"""Training a suggester: kernel ridge regression on tagged texts, blended with the terms' own names.

Ridge gives each example's leave-one-out prediction for free. The blend is a logistic regression on
those, so its confidences are calibrated on predictions that never saw their own answer.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

import numpy as np
from scipy.linalg import cho_factor, lapack
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from narrative.bags import in_how_many
from narrative.embedding import Embed, Vectors, quantise
from narrative.passages import Passage, Reader
from narrative.suggesting import (
    MEANING_WEIGHT,
    AxisModel,
    Examples,
    Suggester,
    base_rates,
    evidence,
    features,
)
from narrative.term_names import Names
from narrative.words import distinct, everyday_words, hashes
from ontology import Axis, AxisKind, Tags, Taxonomy, starter_taxonomy
from ontology.tables import read_table

MOST_EXAMPLES = 6_000  # time grows with the cube of this, and memory with its square
_RIDGE = 0.7
_ROWS_TO_CALIBRATE_ON = 2_500
_EASY_NEGATIVES_A_ROW = 30
_USUAL_BLEND = np.array([11.0, -2.0, 0.0, 3.0, 1.5, 1.0, 0.0, -7.0])
_TRUST_IN_USUAL_BLEND = 0.5


@dataclass(frozen=True)
class Example:
    passage: Passage
    tags: Tags


def train_suggester(
    taxonomy: Taxonomy, examples: Sequence[Example], reader: Reader, embed: Embed | None = None
) -> Suggester:
    """Works with no examples too. `embed` can put a cache in front of the reader's embedder."""
    embed = embed or (
        reader.embedder.embed if reader.embedder else lambda texts: np.zeros((len(texts), 0), np.float32)
    )
    examples = examples[:MOST_EXAMPLES]
    stored = _store(
        [example.passage for example in examples], reader.embedder.dimensions if reader.embedder else 0
    )
    likeness = (stored.words.T @ stored.words).toarray()
    likeness += MEANING_WEIGHT * stored.meanings @ stored.meanings.T

    @cache
    def inverse(rows: tuple[int, ...]) -> Vectors:
        matrix = likeness[np.ix_(rows, rows)]
        matrix[np.diag_indices(len(rows))] += _RIDGE
        upper, _ = lapack.spotri(cho_factor(matrix, overwrite_a=True)[0], overwrite_c=True)
        return np.asarray(np.triu(upper) + np.triu(upper, 1).T)

    asked = [name for name, axis in taxonomy.items() if axis.kind.asked_of_reporter]
    models = []
    for axis in taxonomy.values():
        terms = [term for term in axis.terms.values() if not term.retired]
        if terms and axis.kind != AxisKind.UNIT:
            # A reporter who tags has passed over the rest. But a review may not have happened yet.
            answered = asked if axis.name in asked else [axis.name]
            rows = tuple(n for n, example in enumerate(examples) if any(map(example.tags.get, answered)))
            blank = AxisModel(
                axis.name,
                [term.code for term in terms],
                Names.of(terms, reader, embed),
                0,
                np.zeros(len(terms), np.float32),
                np.zeros((len(examples), 0), np.float16),
                _USUAL_BLEND.astype(np.float32),
            )
            is_taught = any(examples[row].tags.get(axis.name) for row in rows)
            models.append(_fit(blank, axis, examples, rows, inverse(rows)) if is_taught else blank)
    public = [entry.written + " " + entry.means for entry in reader.dictionary.entries]
    public += [
        " ".join([t.label, t.definition, t.hint, *t.synonyms])
        for a in taxonomy.values()
        for t in a.terms.values()
    ]
    public += [text for text, _ in starter_examples(taxonomy)]
    return Suggester(stored, models, distinct([*everyday_words(), *hashes(" ".join(public))]))


def _store(passages: list[Passage], dimensions: int) -> Examples:
    found = [features(passage) for passage in passages]
    vocabulary, counts = in_how_many(found)
    vectors = np.zeros((len(passages), dimensions), np.float32)
    for row, passage in zip(vectors, passages, strict=True):
        row[:] = passage.vector if passage.vector.size else 0
    centre = vectors.sum(axis=0) / (len(passages) + 10)
    shared = counts > 1
    stored = Examples(
        vocabulary[shared],
        np.log(1 + len(passages) / counts[shared]).astype(np.float32),
        csr_array((0, 0)),
        centre,
        quantise((vectors - centre) * vectors.any(axis=1, keepdims=True)),
    )
    return replace(stored, words=stored.weigh(found).T.tocsr())


def _fit(
    blank: AxisModel, axis: Axis, examples: Sequence[Example], rows: Sequence[int], inverse: Vectors
) -> AxisModel:
    position = {code: number for number, code in enumerate(blank.codes)}
    tagged = [
        list(
            {
                position[code]
                for code in map(axis.current, examples[row].tags.get(axis.name, ()))
                if code in position
            }
        )
        for row in rows
    ]
    counts = np.bincount([term for terms in tagged for term in terms], minlength=len(position)).astype(
        np.float32
    )
    used = np.flatnonzero(counts)
    truth = np.zeros((len(rows), len(used)), np.float32)
    for row, terms in zip(truth, tagged, strict=True):
        row[np.searchsorted(used, terms)] = 1
    pull = inverse @ (truth - base_rates(counts, len(rows))[used])
    left_out = truth - pull / np.diag(inverse)[:, None]

    random = np.random.default_rng(0)
    sampled = []
    for n in random.permutation(len(rows))[:_ROWS_TO_CALIBRATE_ON]:
        passage, learned, answer = examples[rows[n]].passage, np.zeros_like(counts), np.zeros_like(counts)
        learned[used], answer[used] = left_out[n], truth[n]
        spelt_out = blank.names.spelt_out(passage)
        found = evidence(blank.names, passage, spelt_out, learned, counts - answer, len(rows))
        is_easy = (answer == 0) & (learned < 0.02) & (spelt_out[0] < 0.6)
        chance = np.where(is_easy, min(1, _EASY_NEGATIVES_A_ROW / len(counts)), 1)
        kept = random.random(len(counts)) < chance
        sampled.append((found[kept], answer[kept], 1 / chance[kept]))
    everyone = np.zeros((len(examples), len(used)), np.float16)
    everyone[list(rows)] = pull
    blend = _logistic(*(np.concatenate(part) for part in zip(*sampled, strict=True)))
    return replace(blank, examples=len(rows), counts=counts, pull=everyone, blend=blend)


def _logistic(found: Vectors, answers: Vectors, weights: Vectors) -> Vectors:
    """Pulled towards the usual blend, which is all that a handful of examples can support."""
    found64 = found.astype(np.float64)

    def loss(blend: Vectors) -> tuple[float, Vectors]:
        odds, away = found64 @ blend, blend - _USUAL_BLEND
        value = weights @ (np.logaddexp(0, odds) - answers * odds) + _TRUST_IN_USUAL_BLEND * (away @ away) / 2
        return value, found64.T @ (weights * (expit(odds) - answers)) + _TRUST_IN_USUAL_BLEND * away

    return np.asarray(minimize(loss, _USUAL_BLEND, jac=True, method="BFGS", tol=1e-2).x, np.float32)


def starter_examples(taxonomy: Taxonomy) -> list[tuple[str, Tags]]:
    """The model-written examples, if this is the starter taxonomy or has grown from it."""
    starter = {name: axis for name, axis in starter_taxonomy().items() if axis.kind.asked_of_reporter}
    ours = {(name, t.code, t.label) for name, axis in taxonomy.items() for t in axis.terms.values()}
    theirs = {(name, t.code, t.label) for name, axis in starter.items() for t in axis.terms.values()}
    if 2 * len(ours & theirs) < len(theirs):
        return []
    data = (files("narrative") / "data" / "starter_examples.csv").read_bytes()
    shared = starter.keys() & taxonomy.keys()
    return [
        (
            row["narrative"],
            {name: [c for c in row.list("terms") if c in taxonomy[name].terms] for name in shared},
        )
        for row in read_table(data, {"narrative": (), "terms": ()}, ["terms"]).rows
    ]
