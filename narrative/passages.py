"""Splitting a text into a passage: sentences of plain words, with their embeddings."""

import re
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from narrative.dictionary import Dictionary, Word
from narrative.embedding.embedder import Embedder
from narrative.embedding.vectors import Vectors
from narrative.embedding.word_table import counted_words
from narrative.entities import conditions_not_present
from narrative.words import Hashes, distinct, hashes, name_words, word_set

_SENTENCE_END = re.compile(r"[.!?]\s|[\n。]")
_FEWEST_WORDS = 6  # A shorter sentence runs on into the next.
_MOST_WORDS = 80  # A longer one is cut.
_TITLES = word_set("mr mrs ms miss mx dr prof")
_TITLES_THAT_MEAN_NOTHING_ELSE = word_set("mr mrs")


@dataclass(frozen=True)
class Sentence:
    """The `words` that were kept of a sentence."""

    words: list[Word]

    @cached_property
    def plain(self) -> str:
        """Its plain words in lower case, with nothing of what stood between them. This gets embedded."""
        return " ".join(word.plain for word in self.words).lower()

    @cached_property
    def hashes(self) -> list[int]:
        """The hashes of its plain words, in order."""
        return hashes(self.plain)


@dataclass(frozen=True)
class Passage:
    """A text, ready for matching and for suggestions.

    `withheld` has the hashes of words that can be searched for, but suggest nothing. Without an `embedder`,
    its vectors have no width. `text` is what it was read from, which one that was cut down does not keep.
    """

    sentences: list[Sentence]
    withheld: Sequence[int] = ()
    embedder: Embedder | None = None
    text: str = ""

    @cached_property
    def words(self) -> Hashes:
        """The distinct hashes of all its words, sorted, with the withheld ones."""
        in_sentences = [number for sentence in self.sentences for number in sentence.hashes]
        return distinct([*self.withheld, *in_sentences])

    @cached_property
    def vector(self) -> Vectors:
        """The whole text's unit vector, shape (dimensions,)."""
        whole_text = " ".join(sentence.plain for sentence in self.sentences)
        vector: Vectors = _embed([whole_text], self.embedder)[0]
        return vector

    @cached_property
    def word_vectors(self) -> list[Vectors]:
        """For each sentence, the unit vectors of its distinct words, shape (words, dimensions)."""
        return [_embed_words(counted_words(sentence.plain), self.embedder) for sentence in self.sentences]

    def only(self, allowed: Container[int]) -> "Passage":
        """Take word hashes, such as `Suggester.guard`, and return the passage with no other words.

        Any word that could be a name goes too, so its sentences cannot be used to probe for one.
        """
        words = [word for sentence in self.sentences for word in sentence.words]
        safe_words = [word for word in words if _is_safe(word, allowed)]
        return Passage(_as_sentences(self.text, safe_words), embedder=self.embedder)


@dataclass(frozen=True)
class Reader:
    """Makes passages, with a `dictionary` for ward writing and, if there is one, an `embedder`."""

    dictionary: Dictionary
    embedder: Embedder | None = None

    def read(self, text: str) -> Passage:
        """Take a text, and return its passage. Its vectors are worked out when they are first used."""
        words = list(self.dictionary.read(text))
        withheld = _titled_names(words) | _words_of_absent_conditions(text, words)
        kept = [word for word in words if word not in withheld]
        searchable = hashes(" ".join(word.typed for word in withheld))
        return Passage(_as_sentences(text, kept), searchable, self.embedder, text)

    def embed(self, texts: Sequence[str]) -> Vectors:
        """Take texts in plain words, and return their unit vectors. They have no width without a model."""
        return _embed(texts, self.embedder)

    def embed_words(self, words: Collection[str]) -> Vectors:
        """Take words in lower case, and return their unit vectors. They have no width without a model."""
        return _embed_words(words, self.embedder)


def _embed(texts: Sequence[str], embedder: Embedder | None) -> Vectors:
    return embedder.embed(texts) if embedder else np.zeros((len(texts), 0), np.float32)


def _embed_words(words: Collection[str], embedder: Embedder | None) -> Vectors:
    return embedder.embed_words(words) if embedder else np.zeros((len(words), 0), np.float32)


def _titled_names(words: list[Word]) -> set[Word]:
    """A person's name can be searched for, but is kept out of embeddings and of what is learned."""
    titled = set()
    for title, name in pairwise(words):
        typed_title = title.typed.lower()
        if typed_title in _TITLES_THAT_MEAN_NOTHING_ELSE or (typed_title in _TITLES and name.typed.istitle()):
            titled.add(title)
            titled.add(name)
    return titled


def _words_of_absent_conditions(text: str, words: list[Word]) -> set[Word]:
    """They are withheld because "No rash" must not suggest a rash."""
    absent = {position for start, end in conditions_not_present(text) for position in range(start, end)}
    return {word for word in words if word.start in absent}


def _is_safe(word: Word, allowed: Container[int]) -> bool:
    if word.typed.lower() in name_words():
        return False
    return all(number in allowed for number in hashes(word.plain))


def _groups(text: str, words: list[Word]) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    for word in words:
        if len(sentence) >= _FEWEST_WORDS:
            has_ended = _SENTENCE_END.search(text, sentence[-1].end, word.start)
            if has_ended or len(sentence) == _MOST_WORDS:
                yield sentence
                sentence = []
        sentence.append(word)
    if sentence:
        yield sentence


def _as_sentences(text: str, words: list[Word]) -> list[Sentence]:
    return [Sentence(group) for group in _groups(text, words)]
