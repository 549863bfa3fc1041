"""A vector for each word, made once by the sentence model, so that a text's meaning is only a sum.

The table has the model's word pieces and the words of the starter data. It holds no word from a report.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from narrative.bags import in_how_many
from narrative.embedding.sentence_model import SentenceModel
from narrative.embedding.vectors import Vectors, unit
from narrative.words import BUCKETS, word_hash, words_in

_WEIGHT_OF_A_NUMBER = 0.3  # A dose or a time says little of what went wrong.
_LONGEST_WORD = 40  # Anything longer is a code or a pasted address, with no meaning to find.


@dataclass(frozen=True)
class WordTable:
    """`vectors`, shape (pieces + words, dimensions), has the model's pieces and then the whole `words`.

    `rarity`, shape (BUCKETS,), says in nats how rare each word's hash is in the starter examples.
    """

    words: list[str]
    vectors: NDArray[np.float16]
    rarity: NDArray[np.float16]

    @classmethod
    def derive(cls, model: SentenceModel, examples: Sequence[str], other_texts: Iterable[str]) -> "WordTable":
        """Take a model and public texts in lower case. Return the table, with rarities from `examples`."""
        vocabulary = {word for text in (*examples, *other_texts) for word in counted_words(text)}
        pieces_by_word = {word: model.pieces_of(word) for word in sorted(vocabulary)}
        whole_words = [word for word, pieces in pieces_by_word.items() if len(pieces) > 1]

        runs = [[piece] for piece in range(model.piece_count)]
        runs += [pieces_by_word[word] for word in whole_words]
        vectors = model.embed_in_batches(runs)
        # Lone words have much in common to the model, which says nothing of any one of them.
        vectors -= vectors.mean(axis=0)

        known, examples_with_word = in_how_many([_hashes(counted_words(text)) for text in examples])
        rarity = np.full(BUCKETS, np.log(len(examples) + 1))
        rarity[known] -= np.log(examples_with_word + 1)
        return cls(whole_words, vectors.astype(np.float16), rarity.astype(np.float16))

    @cached_property
    def _row_of(self) -> dict[str, int]:
        first_row = len(self.vectors) - len(self.words)
        return {word: row for row, word in enumerate(self.words, start=first_row)}

    def vector_of(self, word: str, model: SentenceModel) -> Vectors:
        """Take a word in lower case, and return its own vector, or else the mean of its pieces' vectors."""
        rows = [self._row_of[word]] if word in self._row_of else model.pieces_of(word)
        if not rows:
            return np.zeros(self.vectors.shape[1], np.float32)
        vector: Vectors = self.vectors.take(rows, axis=0).sum(axis=0, dtype=np.float32) / len(rows)
        return vector * _WEIGHT_OF_A_NUMBER if word[0].isdigit() else vector

    def weigh(self, counts: Counter[str]) -> tuple[list[int], Vectors]:
        """Take a text's `counted_words`. Return each one's hash, and their TF-IDF as a unit vector."""
        numbers = _hashes(counts)
        frequency = 1 + np.log(np.fromiter(counts.values(), np.float32))
        return numbers, unit(frequency * self.rarity[numbers])


def counted_words(text: str) -> Counter[str]:
    """Take a text, and return how often it has each word, in lower case and without fillers."""
    counts = Counter(words_in(text.lower()))
    for word in [word for word in counts if len(word) > _LONGEST_WORD or word_hash(word) is None]:
        counts.pop(word)
    return counts


def _hashes(words: Iterable[str]) -> list[int]:
    return [number for number in map(word_hash, words) if number is not None]
