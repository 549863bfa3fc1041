"""Second-order word vectors: two words are alike when the same words occur around them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from narrative.embedding import Vectors, unit
from narrative.words import Hashes, distinct, hashes, name_words

Words = Sequence[int]

DIMENSIONS = 200
_FEWEST_REPORTS = 3  # a rarer word teaches little, and could point to one patient
_MOST_CONTEXTS = 5000  # keeps the work linear in the number of words
_SMOOTHING = 0.75  # PMI overrates rare contexts (Levy, Goldberg and Dagan 2015)


@dataclass(frozen=True, eq=False)
class WordVectors:
    words: Hashes  # sorted
    vectors: Vectors  # one a word, longer for a rarer word

    @classmethod
    def learn(cls, definitions: Sequence[Words], reports: Iterable[Sequence[Words]]) -> "WordVectors":
        """Words occur together when they share a definition, or a sentence of a report."""
        contexts = [distinct(definition) for definition in definitions]
        in_reports: Counter[int] = Counter()
        for sentences in reports:
            contexts += map(distinct, sentences)
            in_reports.update({word for sentence in sentences for word in sentence})
        common = {word for word, count in in_reports.items() if count >= _FEWEST_REPORTS}
        words = distinct((common - set(hashes(" ".join(name_words())))).union(*definitions))
        if not len(words):
            return cls(words, np.zeros((0, 0), np.float32))
        present = _presence(words, contexts)
        frequency = present.sum(axis=0)
        commonest = np.argsort(-frequency, kind="stable")[:_MOST_CONTEXTS]
        directions = unit(_reduced(_positive_pmi(present.T @ present[:, commonest])))
        rarity = np.log((len(contexts) + 1) / frequency)
        return cls(words, np.asarray(directions * rarity[:, None], np.float32))

    def of(self, texts: Sequence[Words]) -> Vectors:
        """A unit vector for each text, or zeros for one with no known word."""
        return unit(_presence(self.words, [distinct(text) for text in texts]) @ self.vectors)

    def known_share(self, text: Words) -> float:
        return float(np.isin(distinct(text), self.words).mean()) if text else 0.0


def _presence(words: Hashes, texts: Sequence[Hashes]) -> csr_array:
    found = np.concatenate([words[:0], *texts])
    rows = np.repeat(np.arange(len(texts)), np.array([len(text) for text in texts], np.int64))
    known = np.isin(found, words)
    cells = rows[known], np.searchsorted(words, found[known])
    return csr_array((np.ones(known.sum(), np.float32), cells), shape=(len(texts), len(words)))


def _positive_pmi(together: csr_array) -> csr_array:
    cells = together.tocoo()
    context = together.sum(axis=0) ** _SMOOTHING
    expected = together.sum(axis=1)[cells.row] * context[cells.col] / context.sum()
    pmi = np.log(cells.data / expected)
    kept = pmi > 0
    return csr_array((pmi[kept], (cells.row[kept], cells.col[kept])), shape=together.shape)


def _reduced(matrix: csr_array) -> Vectors:
    """U √S of a randomised SVD (Halko, Martinsson and Tropp 2011), seeded so that builds agree."""
    width = min(DIMENSIONS + 20, *matrix.shape)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], width), np.float32)
    for _ in range(4):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    projected = np.asarray(matrix @ basis, np.float64)
    squares, turn = np.linalg.eigh(projected.T @ projected)
    scaled = projected @ turn / np.maximum(squares, 1e-6) ** 0.25
    return np.asarray(scaled[:, -DIMENSIONS:], np.float32)
