"""A text as sentences of plain words, with their embeddings."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from narrative.dictionary import Dictionary, Word
from narrative.embedding import Embed, Embedder, Vectors, unit
from narrative.entities import conditions_not_present
from narrative.words import Hashes, distinct, hashes, name_words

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
    withheld: Sequence[int] = ()  # words that can be searched for, but suggest nothing

    @cached_property
    def words(self) -> Hashes:
        return distinct(
            [*self.withheld, *(number for sentence in self.sentences for number in sentence.hashes)]
        )

    def with_vector(self, vector: Vectors) -> "Passage":
        return replace(self, vectors=vector[None, :], vector=vector)


@dataclass(frozen=True)
class Reader:
    dictionary: Dictionary
    embedder: Embedder | None = None

    def split(self, text: str, only: Container[int] | None = None) -> Passage:
        """Without embeddings.

        With `only`, every other word is dropped, and so is any that could be a name.
        """
        words = list(self.dictionary.read(text))
        # A person's name can be searched for, but is kept out of embeddings and of what is learned.
        titled = {
            word
            for title, name in pairwise(words)
            if title.typed.lower() in _TITLES
            and (name.typed.istitle() or title.typed.lower() in ("mr", "mrs"))
            for word in (title, name)
        }
        # "No rash" must not suggest a rash.
        absent = {place for span in conditions_not_present(text) for place in range(*span)}
        withheld = titled | {word for word in words if word.start in absent}
        words = [word for word in words if word not in withheld]
        if only is not None:
            words = [
                w
                for w in words
                if w.typed.lower() not in name_words() and all(n in only for n in hashes(w.plain))
            ]
        # Between kept words a gap would hold dropped ones, so it becomes a space.
        sentences = [
            Sentence(
                group,
                _with_punctuation(text, group) if only is None else " ".join(w.plain for w in group).lower(),
            )
            for group in _sentences(text, words)
        ]
        searchable = [] if only is not None else hashes(" ".join(word.typed for word in withheld))
        return Passage(sentences, np.zeros((0, 0), np.float32), np.zeros(0, np.float32), searchable)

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
            embedded.append(replace(passage, vectors=own, vector=unit(lengths @ own)))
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
    gaps = [text[word.start + len(word.typed) : after.start] for word, after in pairwise(words)]
    gaps = [gap if len(gap) < 4 else " " for gap in gaps]  # a longer one held a name
    return "".join(word.plain + gap for word, gap in zip(words, [*gaps, "."], strict=True)).lower()
