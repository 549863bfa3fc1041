"""How alike two terms are: by their places in the taxonomy, by how their words are used, and by a model."""

import io
import json
import math
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from narrative.embedding.vectors import Embed, Vectors, unit
from narrative.passages import Reader
from narrative.words import hashes
from ontology import Axis, Taxonomy, Term
from similarity.space import Floats, Mask
from similarity.word_vectors import Words, WordVectors

Key = tuple[str, str]  # axis name, term code

METHODS = ("default", "path", "lin", "second-order", "embedding")
# With the model, 92% of starter labels score above this for their own term, and 10% for another.
NEAR_DUPLICATE = 0.7


@dataclass(frozen=True, eq=False)
class Relatedness:
    """Scores from 0 to 1 for any two terms. `Relatedness.build` makes one.

    Each array has a row for each of `keys`. `information` is in nats. `second_order` and `embeddings` hold
    unit vectors, and the embeddings have no width without a model. A retired term is scored as its
    replacement.
    """

    keys: Sequence[Key]
    retired: Mask
    information: Floats
    second_order: Vectors
    embeddings: Vectors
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
        """Take a taxonomy, texts that show how words are used, and a reader. Return the terms' relatedness.

        `embed` is a cache in front of the reader's model. `counts` are the events under each term, with its
        descendants. On an axis with no counts, Lin's measure goes by the number of descendants.
        """
        keys = []
        retired = []
        information = []
        glosses = []
        names = []
        for axis_name, axis in taxonomy.items():
            information += _information(axis_name, axis, counts or {})
            for code, term in axis.terms.items():
                current = axis.terms[axis.current(code)]
                keys.append((axis_name, code))
                retired.append(term.retired)
                glosses.append([hashes(_plain(part, reader)) for part in _gloss(axis, current)])
                names.append([_plain(name, reader) for name in (current.label, *current.synonyms)])

        definitions = [list(chain.from_iterable(gloss)) for gloss in glosses]
        words = WordVectors.learn(definitions, _sentences_of_each(corpus, reader))
        gloss_vectors = words.of(list(chain.from_iterable(glosses)))
        name_vectors = _embedded(list(chain.from_iterable(names)), reader, embed)
        return cls(
            keys=keys,
            retired=np.array(retired, np.bool_),
            information=np.array(information),
            second_order=_summed(gloss_vectors, glosses),
            embeddings=_summed(name_vectors, names),
            words=words,
        )

    def between(self, taxonomy: Taxonomy, first: Key, second: Key) -> dict[str, float]:
        """Take today's taxonomy and two (axis name, term code) keys. Return a score for each of `METHODS`.

        Path and Lin are 0 across axes. A term that was added after the build has only its path.
        """
        first_axis, first_code = _current_key(taxonomy, first)
        second_axis, second_code = _current_key(taxonomy, second)
        on_one_axis = first_axis == second_axis
        if on_one_axis and first_code == second_code:
            return self._scores_against_itself()

        scores = dict.fromkeys(METHODS, 0.0)
        if on_one_axis:
            scores["path"] = _path(taxonomy[first_axis], first_code, second_code)

        first_row = self._rows.get((first_axis, first_code))
        second_row = self._rows.get((second_axis, second_code))
        if first_row is None or second_row is None:
            return scores

        cosines = self._compare(
            self.second_order[first_row], self.embeddings[first_row], np.array([second_row])
        )
        for method, values in cosines.items():
            scores[method] = float(values[0])
        if on_one_axis:
            scores["lin"] = self._lin(first_axis, taxonomy[first_axis], first_code, second_code)
        return scores

    def like_term(self, axis: str, code: str, top: int) -> list[tuple[str, float]]:
        """Take an axis's name and a term's code, and return up to `top` (code, score) pairs, best first.

        They are the other offered terms of the axis. There are none for a term added after the build.
        """
        row = self._rows.get((axis, code))
        if row is None:
            return []
        return self._nearest(axis, self.second_order[row], self.embeddings[row], top, except_row=row)

    def like_text(self, axis: str, text: str, reader: Reader, top: int) -> list[tuple[str, float]]:
        """Take an axis's name and a label that is not in it yet, and return what `like_term` would."""
        plain = _plain(text, reader)
        words = hashes(plain)
        # Unknown words count against a match, or "Fall from a helicopter" would be the same as "Fall".
        second_order = self.words.of([words])[0] * math.sqrt(self.words.known_share(words))
        embedding = _embedded([plain], reader)[0]
        return self._nearest(axis, second_order, embedding, top)

    def to_bytes(self) -> bytes:
        """Return a NumPy archive that `from_bytes` reads. Words are kept only as hashes."""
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
        """Take what `to_bytes` wrote, and return the same relatedness."""
        with np.load(io.BytesIO(data), allow_pickle=False) as stored:
            return cls(
                keys=[(axis_name, code) for axis_name, code in json.loads(stored["keys"].tobytes())],
                retired=stored["retired"],
                information=stored["information"],
                second_order=stored["second_order"],
                embeddings=stored["embeddings"],
                words=WordVectors(stored["words"], stored["word_vectors"]),
            )

    @cached_property
    def _rows(self) -> dict[Key, int]:
        return {key: row for row, key in enumerate(self.keys)}

    def _scores_against_itself(self) -> dict[str, float]:
        scores = dict.fromkeys(METHODS, 1.0)
        has_model = self.embeddings.shape[1] > 0
        if not has_model:
            scores["embedding"] = 0.0
        return scores

    def _lin(self, axis_name: str, axis: Axis, first: str, second: str) -> float:
        """Lin's similarity (1998). It is 0 when neither term carries any information."""

        def information(code: str) -> float:
            return float(self.information[self._rows[axis_name, code]])

        total = information(first) + information(second)
        if not total:
            return 0.0
        shared = axis.ancestors(first) & axis.ancestors(second)
        most_shared = max(
            (information(code) for code in shared if (axis_name, code) in self._rows), default=0
        )
        return min(1.0, 2 * most_shared / total)

    def _compare(
        self, second_order: Vectors, embedding: Vectors, rows: NDArray[np.int64]
    ) -> dict[str, Floats]:
        """The default is the mean of the two cosines, or the first alone where the model has no say."""
        by_words = np.clip(self.second_order[rows] @ second_order, 0, 1)
        by_model = np.zeros(len(rows))
        model_has_say = np.zeros(len(rows), np.bool_)
        if len(embedding) == self.embeddings.shape[1] and embedding.any():
            embeddings = self.embeddings[rows]
            by_model = np.clip(embeddings @ embedding, 0, 1)
            model_has_say = np.count_nonzero(embeddings, axis=1) > 0
        default = (by_words + by_model) / (1 + model_has_say)
        return {"default": default, "second-order": by_words, "embedding": by_model}

    def _nearest(
        self, axis: str, second_order: Vectors, embedding: Vectors, top: int, except_row: int | None = None
    ) -> list[tuple[str, float]]:
        is_on_axis = np.array([axis_name == axis for axis_name, _ in self.keys], np.bool_)
        is_offered = is_on_axis & ~self.retired
        if except_row is not None:
            is_offered[except_row] = False
        rows = np.flatnonzero(is_offered)
        scores = self._compare(second_order, embedding, rows)["default"]

        nearest = []
        for place in np.argsort(-scores, kind="stable")[:top]:
            if scores[place] > 0:
                _, code = self.keys[rows[place]]
                nearest.append((code, float(scores[place])))
        return nearest


def _current_key(taxonomy: Taxonomy, key: Key) -> Key:
    axis_name, code = key
    return axis_name, taxonomy[axis_name].current(code)


def _plain(text: str, reader: Reader) -> str:
    return reader.dictionary.in_plain_words(text).lower()


def _sentences_of_each(corpus: Iterable[str], reader: Reader) -> Iterator[list[Words]]:
    for text in corpus:
        yield [sentence.hashes for sentence in reader.read(text).sentences]


def _gloss(axis: Axis, term: Term) -> list[str]:
    """The texts that describe a term. The parents are one, so that many do not drown the term's own name."""
    parents = ", ".join(axis.terms[code].label for code in term.parents)
    return [term.label, *term.synonyms, term.definition, parents]


def _embedded(texts: Sequence[str], reader: Reader, embed: Embed | None = None) -> Vectors:
    """The vectors have no width without a model."""
    if embed is None and reader.embedder:
        embed = reader.embedder.model.embed
    if embed is None or not texts:
        return np.zeros((len(texts), 0), np.float32)
    return embed(texts)


def _summed(vectors: Vectors, groups: Sequence[Sequence[object]]) -> Vectors:
    """One direction for each group of consecutive vectors."""
    if not groups:
        return vectors
    starts = np.cumsum([0, *map(len, groups[:-1])])
    return unit(np.add.reduceat(vectors, starts))


def _information(axis_name: str, axis: Axis, counts: Mapping[Key, float]) -> list[float]:
    """The information content of each term of an axis, in order."""
    events = {code: counts.get((axis_name, code), 0.0) for code in axis.terms}
    if any(events.values()):
        return _information_from_events(axis, events)
    return _information_from_descendants(axis)


def _information_from_events(axis: Axis, events: Mapping[str, float]) -> list[float]:
    # The events on the axis are not given. Those under its top terms stand in for them.
    under_top_terms = sum(events[term.code] for term in axis.children(None))
    total = max(under_top_terms, *events.values())
    return [math.log((total + 1) / (events[axis.current(code)] + 1)) for code in axis.terms]


def _information_from_descendants(axis: Axis) -> list[float]:
    """A term with fewer terms under it says more (Seco, Veale and Hayes 2004)."""
    current = {axis.current(code) for code in axis.terms}
    terms_under = Counter(ancestor for code in current for ancestor in axis.ancestors(code))
    return [math.log(len(current) / terms_under[axis.current(code)]) for code in axis.terms]


def _path(axis: Axis, first: str, second: str) -> float:
    """One over the nodes on the shortest way through a shared ancestor (Rada and others 1989)."""
    from_first = _steps_up(axis, first)
    from_second = _steps_up(axis, second)
    shared = from_first.keys() & from_second.keys()
    fewest_steps = min(from_first[code] + from_second[code] for code in shared)
    return 1 / (1 + fewest_steps)


def _steps_up(axis: Axis, code: str) -> dict[str | None, int]:
    """The fewest steps from a term to each ancestor. None stands for the axis, which joins its top terms."""
    steps: dict[str | None, int] = {code: 0}
    waiting = deque([code])
    while waiting:
        child = waiting.popleft()
        parents = axis.terms[child].parents
        if not parents:
            steps.setdefault(None, steps[child] + 1)
        for parent in parents:
            if parent not in steps:
                steps[parent] = steps[child] + 1
                waiting.append(parent)
    return steps
