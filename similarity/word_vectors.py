"""Second-order word vectors: two words are alike when the same words occur around them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from narrative.embedding.vectors import Vectors, unit
from narrative.words import Hashes, distinct, hashes, name_words

Words = Sequence[int]  # A text as word hashes, from `narrative.words.hashes`.

DIMENSIONS = 200
_FEWEST_REPORTS = 3  # A rarer word teaches little, and could point to one patient.
_MOST_CONTEXT_WORDS = 5000  # This keeps the work linear in the number of words.
_SMOOTHING = 0.75  # PMI overrates rare contexts (Levy, Goldberg and Dagan 2015).

_SPARE_DIMENSIONS = 20
_POWER_ITERATIONS = 4
_LEAST_EIGENVALUE = 1e-6


@dataclass(frozen=True, eq=False)
class WordVectors:
    """The sorted hashes of the known `words`, and their `vectors`, shape (words, at most 200).

    A rarer word has a longer vector.
    """

    words: Hashes
    vectors: Vectors

    @classmethod
    def learn(cls, definitions: Sequence[Words], reports: Iterable[Sequence[Words]]) -> "WordVectors":
        """Take definitions, and reports as lists of sentences, and return the vectors of their words.

        Words occur together when they share a definition, or a sentence of a report.
        """
        contexts = [distinct(definition) for definition in definitions]
        reports_with_word: Counter[int] = Counter()
        for sentences in reports:
            contexts.extend(distinct(sentence) for sentence in sentences)
            reports_with_word.update({word for sentence in sentences for word in sentence})

        words = distinct(_words_that_identify_nobody(reports_with_word).union(*definitions))
        if not len(words):
            return cls(words, np.zeros((0, 0), np.float32))

        present = _presence(words, contexts)
        frequency = present.sum(axis=0)
        commonest = np.argsort(-frequency, kind="stable")[:_MOST_CONTEXT_WORDS]
        together = present.T @ present[:, commonest]
        directions = unit(_reduced(_positive_pmi(together)))
        rarity = np.log((len(contexts) + 1) / frequency)
        return cls(words, np.asarray(directions * rarity[:, None], np.float32))

    def of(self, texts: Sequence[Words]) -> Vectors:
        """Take texts as word hashes, and return a unit vector for each, shape (texts, dimensions).

        A text with no known word gets zeros.
        """
        present = _presence(self.words, [distinct(text) for text in texts])
        return unit(present @ self.vectors)

    def known_share(self, text: Words) -> float:
        """Take a text as word hashes, and return the share of its distinct words that have a vector."""
        if not text:
            return 0.0
        return float(np.isin(distinct(text), self.words).mean())


def _words_that_identify_nobody(reports_with_word: Counter[int]) -> set[int]:
    """Those that several reports have, and that are not also common names."""
    common = {word for word, count in reports_with_word.items() if count >= _FEWEST_REPORTS}
    return common - set(hashes(" ".join(name_words())))


def _presence(words: Hashes, texts: Sequence[Hashes]) -> csr_array:
    """A text-by-word matrix, with a 1 where the text has the word."""
    all_words = np.concatenate([np.zeros(0, words.dtype), *texts])
    lengths = np.array([len(text) for text in texts], np.int64)
    rows = np.repeat(np.arange(len(texts)), lengths)
    is_known = np.isin(all_words, words)
    cells = (rows[is_known], np.searchsorted(words, all_words[is_known]))
    return csr_array((np.ones(is_known.sum(), np.float32), cells), shape=(len(texts), len(words)))


def _positive_pmi(together: csr_array) -> csr_array:
    """The pointwise mutual information of each word and context word, where it is above zero."""
    cells = together.tocoo()
    word_totals = together.sum(axis=1)
    context_totals = together.sum(axis=0) ** _SMOOTHING
    expected = word_totals[cells.row] * context_totals[cells.col] / context_totals.sum()
    pmi = np.log(cells.data / expected)
    is_positive = pmi > 0
    positive_cells = (cells.row[is_positive], cells.col[is_positive])
    return csr_array((pmi[is_positive], positive_cells), shape=together.shape)


def _reduced(matrix: csr_array) -> Vectors:
    """U √S of a randomised SVD (Halko, Martinsson and Tropp 2011), seeded so that builds agree."""
    width = min(DIMENSIONS + _SPARE_DIMENSIONS, *matrix.shape)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], width), np.float32)
    for _ in range(_POWER_ITERATIONS):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    projected = np.asarray(matrix @ basis, np.float64)
    # The eigenvalues are the squares of S, smallest first. The rotated projection is U S.
    eigenvalues, rotation = np.linalg.eigh(projected.T @ projected)
    scaled = projected @ rotation / np.maximum(eigenvalues, _LEAST_EIGENVALUE) ** 0.25
    return np.asarray(scaled[:, -DIMENSIONS:], np.float32)
