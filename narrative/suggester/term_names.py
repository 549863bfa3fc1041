"""What a taxonomy alone says about a text: its terms' names and definitions, in words and in meaning."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from narrative.bags import count_rows, in_how_many
from narrative.embedding.vectors import Vectors, quantise, unit
from narrative.passages import Passage, Reader
from narrative.words import WORD, Hashes, hashes, word_hash
from ontology import Term

_IN_BRACKETS = re.compile(r"\((.*?)\)")
_LONGEST_DEFINITION = 2000  # This is in characters.
_MOST_RARE_WORDS = 3
_SHARE_THAT_SPELLS_A_NAME_OUT = 0.7
_NEARLY_ZERO = 1e-6
_COSINE_OF_UNLIKE_WORDS = 0.2
_COSINE_OF_ONE_WORD = 0.8  # Two forms of one word are about this alike.

# On an axis of a few terms the mean cosine says little, so some unrelated terms are imagined beside them.
_IMAGINED_TERMS = 5


@dataclass(frozen=True)
class SpeltOut:
    """For each term, the most of one of its names that one sentence holds. Both have the shape (terms,).

    `share` runs from 0 to 1. `rare_share` is that times the worth of the words held, in words that only
    one term has, up to 3.
    """

    share: Vectors
    rare_share: Vectors


@dataclass(frozen=True)
class Names:
    """The names of one axis's terms. A term's names are in consecutive rows, from its place in `starts`.

    `rarity`, sparse with the shape (names, vocabulary), says in nats how rare each word of a name is on the
    axis. `name_vectors` has the shape (names, dimensions), and `definition_vectors` (terms, dimensions).
    `word_vectors` has a row for each word of the vocabulary that is in a name, which `in_a_name` lists.
    """

    starts: NDArray[np.int64]
    vocabulary: Hashes
    rarity: csr_array
    name_vectors: NDArray[np.int8]
    definition_vectors: NDArray[np.int8]
    in_a_name: NDArray[np.intp]
    word_vectors: NDArray[np.int8]

    @classmethod
    def of(cls, terms: Sequence[Term], reader: Reader) -> "Names":
        """Take an axis's terms and a reader, and return the terms' names."""
        names_by_term = []
        words_by_term = []
        for term in terms:
            plain_names = [reader.dictionary.in_plain_words(name) for name in _names_of(term)]
            distinct_names = list(dict.fromkeys(plain_names))
            names_by_term.append(distinct_names)
            words_by_term.append(hashes(" ".join([*distinct_names, term.definition])))
        names = list(chain.from_iterable(names_by_term))

        vocabulary, terms_with_word = in_how_many(words_by_term)
        has_word = count_rows(vocabulary, [hashes(name) for name in names]) > 0
        rarity = has_word * np.log((len(terms) + 1) / terms_with_word)
        definitions = [f"{term.label}. {term.definition}"[:_LONGEST_DEFINITION] for term in terms]
        in_a_name = np.flatnonzero(has_word.sum(axis=0))
        word_of = {word_hash(word): word for name in names for word in WORD.findall(name.lower())}
        words = [word_of.get(number, "") for number in vocabulary[in_a_name].tolist()]
        return cls(
            starts=np.cumsum([0, *map(len, names_by_term[:-1])]),
            vocabulary=vocabulary,
            rarity=csr_array(rarity, dtype=np.float32),
            name_vectors=quantise(reader.embed(names)),
            definition_vectors=quantise(reader.embed(definitions)),
            in_a_name=in_a_name,
            word_vectors=quantise(reader.embed_words(words)),
        )

    @property
    def _term_count(self) -> int:
        return len(self.starts)

    @cached_property
    def _rarity_of_each_name(self) -> Vectors:
        return np.asarray(np.maximum(self.rarity.sum(axis=1), _NEARLY_ZERO))

    @cached_property
    def _names_with_word(self) -> dict[int, tuple[NDArray[np.intp], Vectors]]:
        """For each word's hash, the rows of the names that have it, and its rarity in each."""
        by_word = self.rarity.tocsc()
        names_with_word = {}
        for word, (start, end) in zip(self.vocabulary.tolist(), pairwise(by_word.indptr), strict=True):
            if start < end:
                names_with_word[word] = (by_word.indices[start:end].astype(np.intp), by_word.data[start:end])
        return names_with_word

    @cached_property
    def _name_meanings(self) -> Vectors:
        return unit(self.name_vectors.astype(np.float32))

    @cached_property
    def _definition_meanings(self) -> Vectors:
        return unit(self.definition_vectors.astype(np.float32))

    @cached_property
    def _word_meanings(self) -> Vectors:
        return unit(self.word_vectors.astype(np.float32))

    @cached_property
    def _rarity_in_names(self) -> csr_array:
        return self.rarity[:, self.in_a_name]

    def spelt_out(self, passage: Passage) -> SpeltOut:
        """Take a passage, and return how much of each term's name it spells out."""
        rarity_held = self._most_rarity_in_one_sentence(passage)
        share = np.asarray(rarity_held / self._rarity_of_each_name)

        greatest_rarity = math.log(self._term_count + 1)
        rare_share = share * np.minimum(rarity_held / greatest_rarity, _MOST_RARE_WORDS)
        return SpeltOut(share=self._best_by_term(share), rare_share=self._best_by_term(rare_share))

    def _most_rarity_in_one_sentence(self, passage: Passage) -> Vectors:
        """For each name, the sum over those of its words that its best sentence has."""
        names_by_word = []
        rarities_by_word = []
        sentence_by_word = []
        for number, sentence in enumerate(passage.sentences):
            for word in self._names_with_word.keys() & sentence.hashes:
                names, rarities = self._names_with_word[word]
                names_by_word.append(names)
                rarities_by_word.append(rarities)
                sentence_by_word.append(number)

        most: Vectors = np.zeros(self.rarity.shape[0], np.float32)
        if names_by_word:
            names = np.concatenate(names_by_word)
            sentences = np.array(sentence_by_word).repeat(list(map(len, names_by_word)))
            cells = sentences * len(most) + names  # These are in a table of sentences by names.
            sums = np.zeros(len(passage.sentences) * len(most), np.float32)
            np.add.at(sums, cells, np.concatenate(rarities_by_word))
            np.maximum.at(most, names, sums[cells])
        return most

    def said_in_other_words(self, passage: Passage) -> Vectors:
        """Take a passage. Return for each term the most of a name that one sentence has like words for.

        So "bled" counts towards "bleeding". The shares run from 0 to 1, and are 0 without the model.
        """
        rarity_held: Vectors = np.zeros(self.rarity.shape[0], np.float32)
        for words in passage.word_vectors:
            if words.size and words.shape[1] == self.word_vectors.shape[1]:
                cosines = (self._word_meanings @ words.T).max(axis=1)
                likeness = np.interp(cosines, (_COSINE_OF_UNLIKE_WORDS, _COSINE_OF_ONE_WORD), (0, 1))
                rarity_held = np.maximum(rarity_held, self._rarity_in_names @ likeness)
        return self._best_by_term(rarity_held / self._rarity_of_each_name)

    def alike_by_name(self, passage: Passage) -> Vectors:
        """Take a passage. Return how far its cosine with each term's best name is above the usual one."""
        return _above_usual(self._best_by_term(_cosines(self._name_meanings, passage)))

    def alike_by_definition(self, passage: Passage) -> Vectors:
        """Take a passage. Return how far its cosine with each term's definition is above the usual one."""
        return _above_usual(_cosines(self._definition_meanings, passage))

    def words_of(self, term: int, passage: Passage) -> dict[int, float]:
        """Take a term's place on the axis and a passage that may spell out some of its names.

        Returns the word hashes of those names, each with its greatest share of one.
        """
        said = set(passage.words.tolist())
        greatest: dict[int, float] = {}
        for shares in self._shares_of_names[term]:
            if sum(shares[word] for word in said & shares.keys()) >= _SHARE_THAT_SPELLS_A_NAME_OUT:
                greatest |= {word: max(share, greatest.get(word, 0)) for word, share in shares.items()}
        return greatest

    @cached_property
    def _shares_of_names(self) -> list[list[dict[int, float]]]:
        """For each term, and each of its names, the share that each word's hash has of that name."""
        by_name = []
        for (start, end), whole in zip(pairwise(self.rarity.indptr), self._rarity_of_each_name, strict=True):
            words = self.vocabulary[self.rarity.indices[start:end]].tolist()
            by_name.append(dict(zip(words, (self.rarity.data[start:end] / whole).tolist(), strict=True)))
        return [by_name[start:end] for start, end in pairwise([*self.starts, len(by_name)])]

    def _best_by_term(self, by_name: Vectors) -> Vectors:
        return np.maximum.reduceat(by_name, self.starts)


def _cosines(meanings: Vectors, passage: Passage) -> Vectors:
    """They are zeros if the passage was read without the model that embedded the names."""
    if len(passage.vector) != meanings.shape[1]:
        return np.zeros(len(meanings), np.float32)
    return meanings @ passage.vector


def _above_usual(cosines: Vectors) -> Vectors:
    usual = cosines.sum() / (len(cosines) + _IMAGINED_TERMS)
    return np.asarray(cosines - usual)


def _names_of(term: Term) -> list[str]:
    """A label such as "Hemorrhage/Bleeding (Major)" is also known by each of its parts."""
    without_brackets = _IN_BRACKETS.sub("", term.label)
    parts = [without_brackets, *without_brackets.split("/"), *_IN_BRACKETS.findall(term.label)]
    names = [part for part in parts if len(part.strip()) > 1] or [term.label]
    return [*names, *term.synonyms]
