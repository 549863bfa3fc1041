"""What a taxonomy alone says about a text: its terms' names and definitions, in words and in meaning."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from narrative.bags import count_rows, in_how_many
from narrative.embedding import Embed, Vectors, quantise, unit
from narrative.passages import Passage, Reader
from narrative.words import Hashes, hashes
from ontology import Term


@dataclass(frozen=True)
class Names:
    """The names of one axis's terms. A term's names are in consecutive rows, from `starts`."""

    starts: NDArray[np.int64]
    vocabulary: Hashes
    rarity: csr_array  # name by word: how rare each of its words is on the axis
    name_vectors: NDArray[np.int8]
    definition_vectors: NDArray[np.int8]

    @classmethod
    def of(cls, terms: Sequence[Term], reader: Reader, embed: Embed) -> "Names":
        def plain(text: str) -> str:
            return " ".join(word.plain for word in reader.dictionary.read(text))

        by_term = [list(dict.fromkeys(map(plain, _names(term)))) for term in terms]
        names = [name for own in by_term for name in own]
        described = [" ".join([*own, term.definition]) for own, term in zip(by_term, terms, strict=True)]
        vocabulary, counts = in_how_many([hashes(text) for text in described])
        rarity = (count_rows(vocabulary, [hashes(name) for name in names]) > 0) * np.log(
            (len(terms) + 1) / counts
        )
        return cls(
            np.cumsum([0, *map(len, by_term[:-1])]),
            vocabulary,
            csr_array(rarity, dtype=np.float32),
            quantise(embed(names)),
            quantise(embed([f"{term.label}. {term.definition}"[:2000] for term in terms])),
        )

    @cached_property
    def _totals(self) -> Vectors:
        return np.asarray(np.maximum(self.rarity.sum(axis=1), 1e-6))

    @cached_property
    def _meanings(self) -> tuple[Vectors, Vectors]:
        return unit(self.name_vectors.astype(np.float32)), unit(self.definition_vectors.astype(np.float32))

    def spelt_out(self, passage: Passage) -> tuple[Vectors, Vectors]:
        """For each term, the most of one name that one sentence holds: as a share, and weighted by rarity."""
        present = count_rows(self.vocabulary, [sentence.hashes for sentence in passage.sentences]) > 0
        held = (self.rarity @ present.T).toarray().max(axis=1, initial=0)
        share = held / self._totals
        rare = share * np.minimum(held / np.log(len(self.starts) + 1), 3)
        return np.maximum.reduceat(share, self.starts), np.maximum.reduceat(rare, self.starts)

    def alike_in_meaning(self, vectors: Vectors) -> tuple[Vectors, Vectors]:
        """How far each term's names, and its definition, stand out for the closest of these vectors."""
        names, definitions = self._meanings
        if not vectors.size or vectors.shape[1] != names.shape[1]:
            return np.zeros(len(self.starts), np.float32), np.zeros(len(self.starts), np.float32)
        by_name = np.maximum.reduceat((names @ vectors.T).max(axis=1), self.starts)
        by_definition = (definitions @ vectors.T).max(axis=1)
        return _above_usual(by_name), _above_usual(by_definition)

    def words_of(self, term: int) -> dict[int, float]:
        """The words in a term's names, each with its greatest share of one name."""
        stop = self.starts[term + 1] if term + 1 < len(self.starts) else len(self._totals)
        rows = slice(self.starts[term], stop)
        shares = (self.rarity[rows].toarray() / self._totals[rows, None]).max(axis=0)
        return {int(self.vocabulary[column]): float(shares[column]) for column in np.flatnonzero(shares)}


def _above_usual(cosines: Vectors) -> Vectors:
    # On an axis of a few terms the mean says little, so it is pulled towards that of unrelated texts.
    return np.asarray(cosines - (cosines.sum() + 5 * 0.15) / (len(cosines) + 5))


def _names(term: Term) -> list[str]:
    """ "Hemorrhage/Bleeding (Major)" is also known by each of its parts."""
    label = re.sub(r"\(.*?\)", "", term.label)
    parts = [label, *label.split("/"), *re.findall(r"\((.*?)\)", term.label)]
    return [*([part for part in parts if len(part.strip()) > 1] or [term.label]), *term.synonyms]
