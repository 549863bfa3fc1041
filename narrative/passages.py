"""Splitting a text into a passage: sentences of plain words, with their embeddings."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from narrative.dictionary import Dictionary, Word
from narrative.embedding import Embed, Embedder, Vectors, unit
from narrative.entities import conditions_not_present
from narrative.words import Hashes, distinct, hashes, name_words, word_set

_SENTENCE_END = re.compile(r"[.!?]\s|[\n。]")
_FEWEST_WORDS = 6  # A shorter sentence runs on into the next.
_MOST_WORDS = 80  # A longer one is cut, so that all of a long report counts.
_LONGEST_GAP = 3  # More characters than this between two words may hold a withheld one.
_TITLES = word_set("mr mrs ms miss mx dr prof")
_TITLES_THAT_MEAN_NOTHING_ELSE = word_set("mr mrs")


@dataclass(frozen=True)
class Sentence:
    """A sentence's `words`, and its `plain` text in lower case, which is what gets embedded."""

    words: list[Word]
    plain: str

    @cached_property
    def hashes(self) -> list[int]:
        """The hashes of its plain words, in order."""
        return hashes(self.plain)


@dataclass(frozen=True)
class Passage:
    """A text, ready for matching and for suggestions.

    - `vectors`, shape (sentences, dimensions), has a unit vector for each sentence. After `with_vector`
      it has the whole text's alone.
    - `vector`, shape (dimensions,), is the whole text's. Both are empty until the passage is embedded.
    - `withheld` has the hashes of words that can be searched for, but suggest nothing.
    """

    sentences: list[Sentence]
    vectors: Vectors
    vector: Vectors
    withheld: Sequence[int] = ()

    @cached_property
    def words(self) -> Hashes:
        """The distinct hashes of all its words, sorted, with the withheld ones."""
        in_sentences = [number for sentence in self.sentences for number in sentence.hashes]
        return distinct([*self.withheld, *in_sentences])

    def with_vector(self, vector: Vectors) -> "Passage":
        """Take the whole text's stored vector, shape (dimensions,), and return a copy that has it."""
        return replace(self, vectors=vector[None, :], vector=vector)


@dataclass(frozen=True)
class Reader:
    """Makes passages, with a `dictionary` for ward writing and, if there is one, an `embedder`."""

    dictionary: Dictionary
    embedder: Embedder | None = None

    def split(self, text: str, only: Container[int] | None = None) -> Passage:
        """Take a text, and return its passage without embeddings.

        `only` holds word hashes, such as `Suggester.guard`. With it, every other word is dropped, and so is
        any that could be a name.
        """
        words = list(self.dictionary.read(text))
        withheld = _titled_names(words) | _words_of_absent_conditions(text, words)
        kept = [word for word in words if word not in withheld]
        if only is not None:
            return _guarded_passage(text, kept, only)

        sentences = [Sentence(group, _with_punctuation(text, group)) for group in _sentences(text, kept)]
        searchable = hashes(" ".join(word.typed for word in withheld))
        return _without_embeddings(sentences, searchable)

    def read(self, text: str, only: Container[int] | None = None) -> Passage:
        """Take what `split` does, and return the passage with its embeddings, if there is an embedder."""
        (passage,) = self.embed([self.split(text, only)])
        return passage

    def embed(self, passages: Sequence[Passage], embed: Embed | None = None) -> list[Passage]:
        """Take passages, and return them with their vectors. Without an embedder they are unchanged.

        `embed` can put a cache in front of the embedder.
        """
        if self.embedder is None:
            return list(passages)
        embed = embed or self.embedder.embed
        all_sentences = [sentence.plain for passage in passages for sentence in passage.sentences]
        remaining_vectors = iter(embed(all_sentences))

        embedded = []
        for passage in passages:
            rows = [next(remaining_vectors) for _ in passage.sentences]
            vectors = np.array(rows, np.float32).reshape(-1, self.embedder.dimensions)
            weights = np.sqrt([len(sentence.words) for sentence in passage.sentences])
            embedded.append(replace(passage, vectors=vectors, vector=unit(weights @ vectors)))
        return embedded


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


def _guarded_passage(text: str, words: list[Word], allowed: Container[int]) -> Passage:
    """It has nothing of the text but the allowed words, so it cannot be used to probe for a name."""
    safe_words = [word for word in words if _is_safe(word, allowed)]
    sentences = []
    for group in _sentences(text, safe_words):
        # The gap between two words could hold dropped ones, so it becomes a space.
        plain = " ".join(word.plain for word in group).lower()
        sentences.append(Sentence(group, plain))
    return _without_embeddings(sentences, withheld=[])


def _is_safe(word: Word, allowed: Container[int]) -> bool:
    if word.typed.lower() in name_words():
        return False
    return all(number in allowed for number in hashes(word.plain))


def _without_embeddings(sentences: list[Sentence], withheld: list[int]) -> Passage:
    return Passage(
        sentences, vectors=np.zeros((0, 0), np.float32), vector=np.zeros(0, np.float32), withheld=withheld
    )


def _sentences(text: str, words: list[Word]) -> Iterator[list[Word]]:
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


def _with_punctuation(text: str, words: list[Word]) -> str:
    parts = []
    for word, following in pairwise(words):
        gap = text[word.end : following.start]
        parts.append(word.plain)
        parts.append(gap if len(gap) <= _LONGEST_GAP else " ")
    parts.append(f"{words[-1].plain}.")
    return "".join(parts).lower()
