"""A text as sentences of plain words, with their embeddings."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from narrative.dictionary import Dictionary, Word
from narrative.embedding import Embed, Embedder, Vectors, unit
from narrative.words import Hashes, distinct, hashes

_SENTENCE_END = re.compile(r"[.!?]\s|[\n。]")
_FEWEST_WORDS, _MOST_WORDS = 6, 80  # a longer run is cut, so that all of a long report counts
_TITLES = frozenset(["mr", "mrs", "ms", "miss", "mx", "dr", "prof"])


@dataclass(frozen=True)
class Sentence:
    words: list[Word]
    plain: str

    @cached_property
    def hashes(self) -> list[int]:
        return hashes(self.plain)


@dataclass(frozen=True)
class Passage:
    sentences: list[Sentence]
    vectors: Vectors  # one a sentence; or the whole text's alone, when read from storage; or none
    vector: Vectors  # empty without a model

    @cached_property
    def words(self) -> Hashes:
        return distinct(number for sentence in self.sentences for number in sentence.hashes)

    def with_vector(self, vector: Vectors) -> "Passage":
        return replace(self, vectors=vector[None, :], vector=vector)


@dataclass(frozen=True)
class Reader:
    dictionary: Dictionary
    embedder: Embedder | None = None

    def split(self, text: str, only: Container[int] | None = None) -> Passage:
        """Without embeddings. With `only`, every other word is dropped, and so is a name after a title."""
        words = list(self.dictionary.read(text))
        if only is not None:
            named = {word.start for before, word in pairwise(words) if before.typed.lower() in _TITLES}
            words = [w for w in words if w.start not in named and all(n in only for n in hashes(w.plain))]
        # Between kept words a gap would hold dropped ones, so it becomes a space.
        sentences = [
            Sentence(
                group,
                _with_punctuation(text, group) if only is None else " ".join(w.plain for w in group).lower(),
            )
            for group in _sentences(text, words)
        ]
        return Passage(sentences, np.zeros((0, 0), np.float32), np.zeros(0, np.float32))

    def read(self, text: str, only: Container[int] | None = None) -> Passage:
        return self.embed([self.split(text, only)])[0]

    def embed(self, passages: Sequence[Passage], embed: Embed | None = None) -> list[Passage]:
        """`embed` can put a cache in front of the embedder."""
        if self.embedder is None:
            return list(passages)
        vectors = iter(
            (embed or self.embedder.embed)([s.plain for passage in passages for s in passage.sentences])
        )
        embedded = []
        for passage in passages:
            own = np.array([next(vectors) for _ in passage.sentences], np.float32).reshape(
                -1, self.embedder.dimensions
            )
            lengths = np.sqrt([len(sentence.words) for sentence in passage.sentences])
            embedded.append(Passage(passage.sentences, own, unit(lengths @ own)))
        return embedded


def _sentences(text: str, words: list[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    for word in words:
        if len(sentence) >= _FEWEST_WORDS:
            last = sentence[-1]
            if len(sentence) == _MOST_WORDS or _SENTENCE_END.search(
                text, last.start + len(last.typed), word.start
            ):
                yield sentence
                sentence = []
        sentence.append(word)
    if sentence:
        yield sentence


def _with_punctuation(text: str, words: list[Word]) -> str:
    gaps = [text[word.start + len(word.typed) : after.start][:4] for word, after in pairwise(words)]
    return "".join(word.plain + gap for word, gap in zip(words, [*gaps, "."], strict=True)).lower()
