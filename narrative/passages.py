"""Splitting a text into a passage: sentences of plain words, with their embeddings."""

import re
from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np

from narrative.dictionary import Dictionary, Word, Words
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

    words: Words

    @cached_property
    def plain(self) -> str:
        """Its plain words in lower case, with nothing of what stood between them. This gets embedded."""
        return " ".join(self.words.plain).lower()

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
    known_vector: Vectors | None = None

    @property
    def plain(self) -> str:
        """All of its plain words."""
        return " ".join(sentence.plain for sentence in self.sentences)

    @cached_property
    def words(self) -> Hashes:
        """The distinct hashes of all its words, sorted, with the withheld ones."""
        return distinct(chain(self.withheld, *(sentence.hashes for sentence in self.sentences)))

    @cached_property
    def vector(self) -> Vectors:
        """The whole text's unit vector, shape (dimensions,)."""
        if self.known_vector is not None:
            return self.known_vector
        vector: Vectors = _embed([self.plain], self.embedder)[0]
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
        safe_words = Words.of([word for word in words if _is_safe(word, allowed)])
        return Passage(_as_sentences(self.text, safe_words), embedder=self.embedder)


@dataclass(frozen=True)
class Reader:
    """Makes passages, with a `dictionary` for ward writing and, if there is one, an `embedder`."""

    dictionary: Dictionary
    embedder: Embedder | None = None

    def read(self, text: str) -> Passage:
        """Take a text, and return its passage. Its vectors are worked out when they are first used."""
        words = self.dictionary.read(text)
        withheld = _titled_names(words) | _words_of_absent_conditions(text, words)
        searchable = hashes(" ".join(words.typed[place] for place in sorted(withheld)))
        return Passage(_as_sentences(text, words.without(withheld)), searchable, self.embedder, text)

    def read_all(self, texts: Sequence[str]) -> list[Passage]:
        """Take texts, and return their passages. Their vectors are made together, which is quicker."""
        passages = [self.read(text) for text in texts]
        vectors = self.embed([passage.plain for passage in passages])
        return [
            replace(passage, known_vector=vector) for passage, vector in zip(passages, vectors, strict=True)
        ]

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


def _titled_names(words: Words) -> set[int]:
    """Their places. A person's name can be searched for, but is kept out of embeddings and of learning."""
    titled: set[int] = set()
    for place in [place for place, typed in enumerate(words.typed[:-1]) if typed.lower() in _TITLES]:
        title, name = words.typed[place : place + 2]
        if title.lower() in _TITLES_THAT_MEAN_NOTHING_ELSE or name.istitle():
            titled.update((place, place + 1))
    return titled


def _words_of_absent_conditions(text: str, words: Words) -> set[int]:
    """Their places. They are withheld because "No rash" must not suggest a rash."""
    absent: set[int] = set()
    for start, end in conditions_not_present(text):
        absent.update(range(words.first_from(start), words.first_from(end)))
    return absent


def _is_safe(word: Word, allowed: Container[int]) -> bool:
    if word.typed.lower() in name_words():
        return False
    return all(number in allowed for number in hashes(word.plain))


def _groups(text: str, words: Words) -> Iterator[Words]:
    first = 0
    for sentence_end in _places_after_stops(text, words):
        while sentence_end - first > _MOST_WORDS:
            yield words.between(first, first + _MOST_WORDS)
            first += _MOST_WORDS
        if sentence_end - first >= _FEWEST_WORDS:
            yield words.between(first, sentence_end)
            first = sentence_end
    if first < len(words):
        yield words.between(first, len(words))


def _places_after_stops(text: str, words: Words) -> Iterator[int]:
    """Where a sentence may end: at each word that follows a stop, and after the last."""
    for stop in _SENTENCE_END.finditer(text):
        place = words.first_from(stop.end())
        is_inside_a_phrase = place > 0 and stop.start() < words.end_of(place - 1)
        if not is_inside_a_phrase:
            yield place
    yield len(words)


def _as_sentences(text: str, words: Words) -> list[Sentence]:
    return [Sentence(group) for group in _groups(text, words)]
