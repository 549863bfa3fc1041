"""How alike two terms are: by their places in the taxonomy, by how their words are used, and by a model."""

import io
import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from narrative.embedding import Embed, Vectors, unit
from narrative.passages import Reader
from narrative.words import hashes
from ontology import Axis, Taxonomy, Term
from similarity.space import Floats, Mask
from similarity.word_vectors import WordVectors

Key = tuple[str, str]  # axis name, term code

METHODS = ("default", "path", "lin", "second-order", "embedding")
# With the model, 92% of starter labels score above this for their own term, and 10% for another.
NEAR_DUPLICATE = 0.7


@dataclass(frozen=True, eq=False)
class Relatedness:
    """Every score is between 0 and 1. A retired term is scored as its replacement."""

    keys: Sequence[Key]
    retired: Mask
    information: Floats
    second_order: Vectors
    embeddings: Vectors  # of no width without a model
    words: WordVectors

    @classmethod
    def build(
        cls,
        taxonomy: Taxonomy,
        corpus: Iterable[str],
        reader: Reader,
        embed: Embed | None = None,
        counts: Mapping[Key, float] | None = None,
    ) -> "Relatedness":
        """`embed` is a cache in front of the reader's model. `counts` include each term's descendants."""
        keys = [(name, code) for name, axis in taxonomy.items() for code in axis.terms]
        terms = [(axis, axis.terms[axis.current(code)]) for axis in taxonomy.values() for code in axis.terms]
        glosses = [[hashes(_plain(text, reader)) for text in _gloss(axis, term)] for axis, term in terms]
        words = WordVectors.learn(
            [[word for part in gloss for word in part] for gloss in glosses],
            ([sentence.hashes for sentence in reader.split(report).sentences] for report in corpus),
        )
        names = [[_plain(name, reader) for name in (term.label, *term.synonyms)] for _, term in terms]
        return cls(
            keys,
            np.array([taxonomy[name].terms[code].retired for name, code in keys], np.bool_),
            np.array(
                [value for name, axis in taxonomy.items() for value in _information(name, axis, counts)]
            ),
            _summed(words.of([part for gloss in glosses for part in gloss]), glosses),
            _summed(_embedded([name for own in names for name in own], reader, embed), names),
            words,
        )

    def between(self, taxonomy: Taxonomy, first: Key, second: Key) -> dict[str, float]:
        """A score for each of METHODS. Path and Lin are 0 across axes.

        A term that was added after the build has only its path.
        """
        first, second = ((name, taxonomy[name].current(code)) for name, code in (first, second))
        if first == second:
            return dict.fromkeys(METHODS, 1.0) | {"embedding": float(self.embeddings.shape[1] > 0)}
        scores = dict.fromkeys(METHODS, 0.0)
        axis = taxonomy[first[0]] if first[0] == second[0] else None
        if axis:
            scores["path"] = _path(axis, first[1], second[1])
        if first in self._rows and second in self._rows:
            row, other = self._rows[first], self._rows[second]
            compared = self._compare(self.second_order[row], self.embeddings[row], np.array([other]))
            scores |= {method: float(values[0]) for method, values in compared.items()}
            if axis:
                scores["lin"] = self._lin(axis, first, second)
        return scores

    def like_term(self, axis: str, code: str, top: int) -> list[tuple[str, float]]:
        """The other offered terms of the axis, best first. Empty for a term added after the build."""
        row = self._rows.get((axis, code))
        if row is None:
            return []
        return self._nearest(axis, self.second_order[row], self.embeddings[row], top, but=row)

    def like_text(self, axis: str, text: str, reader: Reader, top: int) -> list[tuple[str, float]]:
        """The same for a label that is not in the taxonomy yet."""
        plain = _plain(text, reader)
        words = hashes(plain)
        # Unknown words count against a match, or "Fall from a helicopter" would be the same as "Fall".
        second_order = self.words.of([words])[0] * math.sqrt(self.words.known_share(words))
        return self._nearest(axis, second_order, _embedded([plain], reader)[0], top)

    def to_bytes(self) -> bytes:
        """Words are kept only as hashes."""
        file = io.BytesIO()
        np.savez(
            file,
            keys=np.frombuffer(json.dumps(self.keys).encode(), np.uint8),
            retired=self.retired,
            information=self.information,
            second_order=self.second_order,
            embeddings=self.embeddings,
            words=self.words.words,
            word_vectors=self.words.vectors,
        )
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Relatedness":
        with np.load(io.BytesIO(data), allow_pickle=False) as stored:
            return cls(
                [(name, code) for name, code in json.loads(stored["keys"].tobytes())],
                stored["retired"],
                stored["information"],
                stored["second_order"],
                stored["embeddings"],
                WordVectors(stored["words"], stored["word_vectors"]),
            )

    @cached_property
    def _rows(self) -> dict[Key, int]:
        return {key: row for row, key in enumerate(self.keys)}

    def _lin(self, axis: Axis, first: Key, second: Key) -> float:
        """Lin 1998. 0 when neither term carries any information."""
        shared = [(first[0], code) for code in axis.ancestors(first[1]) & axis.ancestors(second[1])]
        common = max((self.information[self._rows[key]] for key in shared if key in self._rows), default=0.0)
        own = self.information[self._rows[first]] + self.information[self._rows[second]]
        return min(1.0, float(2 * common / own)) if own else 0.0

    def _compare(
        self, second_order: Vectors, embedding: Vectors, rows: NDArray[np.int64]
    ) -> dict[str, Floats]:
        """The default is the mean of the two cosines, or the first alone where the model has no say."""
        by_words = np.clip(self.second_order[rows] @ second_order, 0, 1)
        by_model, modelled = np.zeros(len(rows)), np.zeros(len(rows), np.bool_)
        if len(embedding) == self.embeddings.shape[1] and embedding.any():
            others = self.embeddings[rows]
            by_model, modelled = np.clip(others @ embedding, 0, 1), np.count_nonzero(others, axis=1) > 0
        default = (by_words + by_model) / (1 + modelled)
        return {"default": default, "second-order": by_words, "embedding": by_model}

    def _nearest(
        self, axis: str, second_order: Vectors, embedding: Vectors, top: int, but: int | None = None
    ) -> list[tuple[str, float]]:
        on_axis = np.array([name == axis and row != but for row, (name, _) in enumerate(self.keys)], np.bool_)
        rows = np.flatnonzero(on_axis & ~self.retired)
        scores = self._compare(second_order, embedding, rows)["default"]
        best = np.argsort(-scores, kind="stable")[:top]
        return [(self.keys[rows[place]][1], float(scores[place])) for place in best if scores[place] > 0]


def _plain(text: str, reader: Reader) -> str:
    return " ".join(word.plain for word in reader.dictionary.read(text)).lower()


def _gloss(axis: Axis, term: Term) -> list[str]:
    """The parents are one part, so that having many does not drown the term's own name."""
    parents = ", ".join(axis.terms[code].label for code in term.parents)
    return [term.label, *term.synonyms, term.definition, parents]


def _embedded(texts: Sequence[str], reader: Reader, embed: Embed | None = None) -> Vectors:
    embed = embed or (reader.embedder.embed if reader.embedder else None)
    return embed(texts) if embed and texts else np.zeros((len(texts), 0), np.float32)


def _summed(vectors: Vectors, groups: Sequence[Sequence[object]]) -> Vectors:
    """One direction for each group of consecutive vectors."""
    if not groups:
        return vectors
    starts = np.cumsum([0, *map(len, groups[:-1])])
    return unit(np.add.reduceat(vectors, starts))


def _information(name: str, axis: Axis, counts: Mapping[Key, float] | None) -> list[float]:
    """From events, or from the number of descendants (Seco, Veale and Hayes 2004) on an axis with none."""
    seen = {code: (counts or {}).get((name, code), 0.0) for code in axis.terms}
    if any(seen.values()):
        # The events on the axis are not given. Those under its top terms stand in for them.
        total = max(sum(seen[term.code] for term in axis.children(None)), *seen.values())
        return [math.log((total + 1) / (seen[axis.current(code)] + 1)) for code in axis.terms]
    current = {axis.current(code) for code in axis.terms}
    below = Counter(above for code in current for above in axis.ancestors(code))
    return [math.log(len(current) / below[axis.current(code)]) for code in axis.terms]


def _path(axis: Axis, first: str, second: str) -> float:
    """One over the nodes on the shortest way through a shared ancestor (Rada and others 1989)."""
    up, down = _steps_up(axis, first), _steps_up(axis, second)
    return 1 / (1 + min(up[code] + down[code] for code in up.keys() & down.keys()))


def _steps_up(axis: Axis, code: str) -> dict[str | None, int]:
    """None stands for the axis, which joins its top terms."""
    steps: dict[str | None, int] = {code: 0}
    waiting = [code]
    for below in waiting:
        parents = axis.terms[below].parents
        if not parents:
            steps.setdefault(None, steps[below] + 1)
        for parent in parents:
            if parent not in steps:
                steps[parent] = steps[below] + 1
                waiting.append(parent)
    return steps
