"""An entity tagger from a few labelled sentences and many unlabelled ones (Blum and Mitchell, 1998).

One tagger knows only how a word is spelt, and another only the words around it. The two vote on each new
word, and both are trained again on the sentences that this settles. The final tagger knows both things.

A word's tag is "O" outside any entity, "B-" and a kind where one begins, and "I-" and a kind inside one.
"""

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite

from narrative.sentences import Span, sentence_spans

Words = Sequence[str]
Labelled = tuple[Words, Sequence[str]]  # A sentence's words, and a tag for each.
Describe = Callable[[Words], list[list[str]]]  # From a sentence's words to the features of each.

ROUNDS = 2
_SPELLING_WEIGHT = 0.5  # This is beside the context's weight of 1, in the vote on a new word.
_WINNING_VOTE = 0.35
_MOST_DOUBT = 0.15  # A sentence teaches nothing if an untagged word is likelier than this to be an entity.
_TRAINING_OPTIONS = {"c1": 0.02, "c2": 0.1, "max_iterations": 50}

_TOKEN = re.compile(r"\w+|\S")
_OUTSIDE = "O"
_BEGINS = "B-"
_INSIDE = "I-"

_MOST_LETTERS = 30
_PIECE_LENGTHS = (3, 4, 5)
_LONG_WORD = 10
_ENDING_LENGTH = 3


def spelling_features(words: Words) -> list[list[str]]:
    """Take a sentence's words, and return for each the features of its own letters."""
    return [_spelling_of(word) for word in words]


@lru_cache(maxsize=100_000)
def _spelling_of(word: str) -> list[str]:
    lower = word.lower()
    marked = f"<{lower[:_MOST_LETTERS]}>"
    pieces = set()
    for length in _PIECE_LENGTHS:
        for start in range(len(marked) - length + 1):
            pieces.add(marked[start : start + length])
    return [f"w {lower}", f"shape {_shape(word)}", f"length {min(len(word), _LONG_WORD)}", *sorted(pieces)]


def _shape(word: str) -> str:
    """Each run of capitals, small letters or digits becomes one character, so "HbA1c" is "AaA0a"."""
    shape = re.sub(r"\d", "0", word)
    shape = re.sub(r"[A-Z]", "A", shape)
    shape = re.sub(r"[a-z]", "a", shape)
    return re.sub(r"(.)\1+", r"\1", shape)


def context_features(words: Words) -> list[list[str]]:
    """Take a sentence's words, and return for each the features of the two words on either side."""
    simplified = [re.sub(r"\d+", "0", word.lower()) for word in words]
    padded = ["", "", *simplified, "", ""]
    features = []
    for position in range(len(words)):
        second_before, before, _, after, second_after = padded[position : position + 5]
        features.append(
            [
                "any",
                f"-2 {second_before}",
                f"-1 {before}",
                f"+1 {after}",
                f"+2 {second_after}",
                f"-- {second_before} {before}",
                f"++ {after} {second_after}",
                f"-+ {before} {after}",
                f"-s {before[-_ENDING_LENGTH:]}",
                f"+s {after[-_ENDING_LENGTH:]}",
            ]
        )
    return features


def all_features(words: Words) -> list[list[str]]:
    """Take a sentence's words, and return for each the features of both its spelling and its context."""
    pairs = zip(spelling_features(words), context_features(words), strict=True)
    return [spelling + context for spelling, context in pairs]


class Tagger:
    """A conditional random field that threads can share. Its `data` is the model as bytes, for storing."""

    def __init__(self, data: bytes, describe: Describe = all_features) -> None:
        """Take a trained tagger's `data`, and the function that described the words it was trained on."""
        self.data = data
        self._describe = describe
        self._lock = threading.Lock()
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(data)

    def tag(self, words: Words) -> list[str]:
        """Take a sentence's words, and return the likeliest tag of each."""
        with self._lock:
            return list(self._crf.tag(self._describe(words)))

    def chances(self, words: Words) -> list[dict[str, float]]:
        """Take a sentence's words, and return each one's probability of being in each kind of entity."""
        chances: list[dict[str, float]] = [defaultdict(float) for _ in words]
        with self._lock:
            self._crf.set(self._describe(words))
            entity_tags = [tag for tag in self._crf.labels() if tag != _OUTSIDE]
            for tag in entity_tags:
                kind = _kind_of(tag)
                for position, by_kind in enumerate(chances):
                    by_kind[kind] += self._crf.marginal(tag, position)
        return chances

    def find(self, text: str) -> Iterator[tuple[Span, str]]:
        """Take a text, and yield the span and the kind of each entity in it."""
        for tokens in tokenised(text):
            tags = self.tag([token[0] for token in tokens])
            for first, stop, kind in entities_of(tags):
                yield (tokens[first].start(), tokens[stop - 1].end()), kind


def _kind_of(tag: str) -> str:
    return tag[len(_BEGINS) :]


def tokenised(text: str) -> Iterator[list[re.Match[str]]]:
    """Take a text, and yield each sentence as a list of matches, one for each word or mark."""
    for start, end in sentence_spans(text):
        yield list(_TOKEN.finditer(text, start, end))


def labelled_sentences(text: str, entities: Sequence[tuple[Span, str]]) -> Iterator[Labelled]:
    """Take a text and the span and kind of each entity in it, and yield each sentence's words and tags."""
    tag_at = {}
    for (start, end), kind in entities:
        for position in range(start, end):
            prefix = _BEGINS if position == start else _INSIDE
            tag_at[position] = f"{prefix}{kind}"

    for tokens in tokenised(text):
        words = [token[0] for token in tokens]
        tags = [tag_at.get(token.start(), _OUTSIDE) for token in tokens]
        yield words, tags


def entities_of(tags: Sequence[str]) -> list[tuple[int, int, str]]:
    """Take a sentence's tags, and return each entity as its first word, one past its last, and its kind."""
    entities: list[tuple[int, int, str]] = []
    for position, tag in enumerate(tags):
        if tag == _OUTSIDE:
            continue
        kind = _kind_of(tag)
        if tag.startswith(_INSIDE) and entities:
            last_first, last_stop, last_kind = entities[-1]
            if last_stop == position and last_kind == kind:
                entities[-1] = (last_first, position + 1, kind)
                continue
        entities.append((position, position + 1, kind))
    return entities


def train(labelled: Sequence[Labelled], describe: Describe = all_features) -> Tagger:
    """Take labelled sentences and the features to use, and return a tagger trained on those alone."""
    trainer = pycrfsuite.Trainer(params=_TRAINING_OPTIONS, verbose=False)
    for words, tags in labelled:
        trainer.append(describe(words), tags)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "model"
        trainer.train(str(path))
        return Tagger(path.read_bytes(), describe)


def cotrain(labelled: Sequence[Labelled], unlabelled: Sequence[Words]) -> Tagger:
    """Take labelled sentences and unlabelled ones, and return a tagger that has learned from both."""
    labelled_words = {word.lower() for words, _ in labelled for word in words}
    self_labelled: list[Labelled] = []
    for _ in range(ROUNDS):
        known = [*labelled, *self_labelled]
        new_entities = _vote_on_new_words(
            unlabelled,
            labelled_words,
            by_spelling=train(known, spelling_features),
            by_context=train(known, context_features),
        )
        self_labelled = _settled_sentences(unlabelled, train(known), new_entities)
    return train([*labelled, *self_labelled])


def _vote_on_new_words(
    unlabelled: Sequence[Words], labelled_words: set[str], *, by_spelling: Tagger, by_context: Tagger
) -> dict[str, str]:
    """The new words that are entities, each with its kind.

    A word is judged over all the places where it stands, so one telling context labels it everywhere.
    """
    occurrences: Counter[str] = Counter()
    spelling_totals: dict[tuple[str, str], float] = defaultdict(float)
    context_totals: dict[tuple[str, str], float] = defaultdict(float)
    for words in unlabelled:
        spelling_chances = by_spelling.chances(words)
        context_chances = by_context.chances(words)
        for position, typed in enumerate(words):
            word = typed.lower()
            if word in labelled_words or not typed.isalpha():
                continue
            occurrences[word] += 1
            for kind, chance in spelling_chances[position].items():
                spelling_totals[word, kind] += chance
                context_totals[word, kind] += context_chances[position][kind]

    kind_of_word = {}
    # If a word wins as two kinds, the one that its contexts favour comes last and stands.
    for word, kind in sorted(context_totals, key=lambda word_and_kind: context_totals[word_and_kind]):
        context_vote = context_totals[word, kind] / (occurrences[word] + 1)
        spelling_vote = _SPELLING_WEIGHT * spelling_totals[word, kind] / occurrences[word]
        if context_vote + spelling_vote > _WINNING_VOTE:
            kind_of_word[word] = kind
    return kind_of_word


def _settled_sentences(
    unlabelled: Sequence[Words], tagger: Tagger, new_entities: Mapping[str, str]
) -> list[Labelled]:
    """The sentences in which the tagger and the vote leave no word in doubt, with their tags."""
    settled: list[Labelled] = []
    for words in unlabelled:
        tags = tagger.tag(words)
        chances = tagger.chances(words)
        is_settled = True
        for position, word in enumerate(words):
            if tags[position] != _OUTSIDE:
                continue
            kind = new_entities.get(word.lower())
            if kind:
                tags[position] = f"{_BEGINS}{kind}"
            elif sum(chances[position].values()) > _MOST_DOUBT:
                is_settled = False
        # Sentences without an entity would teach the tagger to find none.
        if is_settled and entities_of(tags):
            settled.append((words, tags))
    return settled
