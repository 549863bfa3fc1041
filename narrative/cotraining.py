"""An entity tagger from a few labelled sentences and many unlabelled ones (Blum and Mitchell, 1998).

One view is how a word is spelt, and the other the words around it. The two vote on each new word, and
both are trained again on the sentences that this settles. The tagger itself has both views.
"""

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite

from narrative.sentences import Span, sentence_spans

Words = Sequence[str]
Labelled = tuple[Words, Sequence[str]]  # with a tag for each word: O, or B- or I- and a kind
View = Callable[[Words], list[list[str]]]

ROUNDS = 2
_SPELLINGS_SAY, _ENOUGH = 0.5, 0.35  # beside the context's, in calling a new word an entity
_DOUBT = 0.15  # a sentence with an untagged word that is likelier than this teaches nothing
_TOKEN = re.compile(r"\w+|\S")
_OUTSIDE = "O"


@lru_cache(maxsize=100_000)
def _letters(word: str) -> list[str]:
    lower, shape = (
        word.lower(),
        re.sub(r"(.)\1+", r"\1", re.sub(r"[a-z]", "a", re.sub(r"[A-Z]", "A", re.sub(r"\d", "0", word)))),
    )
    marked = f"<{lower[:30]}>"
    pieces = {marked[n : n + size] for size in (3, 4, 5) for n in range(len(marked) - size + 1)}
    return [f"w {lower}", f"shape {shape}", f"length {min(len(word), 10)}", *sorted(pieces)]


def spelling(words: Words) -> list[list[str]]:
    return list(map(_letters, words))


def context(words: Words) -> list[list[str]]:
    around = ["", "", *(re.sub(r"\d+", "0", word.lower()) for word in words), "", ""]
    return [
        [
            "any",
            f"-2 {a}",
            f"-1 {b}",
            f"+1 {c}",
            f"+2 {d}",
            f"-- {a} {b}",
            f"++ {c} {d}",
            f"-+ {b} {c}",
            f"-s {b[-3:]}",
            f"+s {c[-3:]}",
        ]
        for a, b, c, d in zip(around, around[1:], around[3:], around[4:], strict=False)
    ]


def both(words: Words) -> list[list[str]]:
    return [[*one, *other] for one, other in zip(spelling(words), context(words), strict=True)]


class Tagger:
    def __init__(self, data: bytes, view: View = both) -> None:
        self.data, self._view, self._lock = data, view, threading.Lock()
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(data)

    def tag(self, words: Words) -> list[str]:
        with self._lock:
            return list(self._crf.tag(self._view(words)))

    def chances(self, words: Words) -> list[dict[str, float]]:
        """For each word, of being part of each kind of entity."""
        with self._lock:
            self._crf.set(self._view(words))
            chances: list[dict[str, float]] = [defaultdict(float) for _ in words]
            for tag in self._crf.labels():
                for n, own in enumerate(chances if tag != _OUTSIDE else ()):
                    own[tag[2:]] += self._crf.marginal(tag, n)
            return chances

    def find(self, text: str) -> Iterator[tuple[Span, str]]:
        for tokens in tokenised(text):
            for first, last, kind in entities_of(self.tag([token[0] for token in tokens])):
                yield (tokens[first].start(), tokens[last - 1].end()), kind


def tokenised(text: str) -> Iterator[list[re.Match[str]]]:
    return (list(_TOKEN.finditer(text, *span)) for span in sentence_spans(text))


def labelled_sentences(text: str, entities: Sequence[tuple[Span, str]]) -> Iterator[Labelled]:
    tag_at = {
        place: f"{'I' if place > span[0] else 'B'}-{kind}"
        for span, kind in entities
        for place in range(*span)
    }
    for tokens in tokenised(text):
        yield [token[0] for token in tokens], [tag_at.get(token.start(), _OUTSIDE) for token in tokens]


def entities_of(tags: Sequence[str]) -> list[tuple[int, int, str]]:
    found: list[tuple[int, int, str]] = []
    for n, tag in enumerate(tags):
        if tag.startswith("I-") and found and found[-1][1:] == (n, tag[2:]):
            found[-1] = found[-1][0], n + 1, tag[2:]
        elif tag != _OUTSIDE:
            found.append((n, n + 1, tag[2:]))
    return found


def train(labelled: Sequence[Labelled], view: View = both) -> Tagger:
    trainer = pycrfsuite.Trainer(params={"c1": 0.02, "c2": 0.1, "max_iterations": 50}, verbose=False)
    for words, tags in labelled:
        trainer.append(view(words), tags)
    with TemporaryDirectory() as folder:
        trainer.train(path := f"{folder}/model")
        return Tagger(Path(path).read_bytes(), view)


def cotrain(labelled: Sequence[Labelled], unlabelled: Sequence[Words]) -> Tagger:
    taught: list[Labelled] = []
    for _ in range(ROUNDS):
        known = [*labelled, *taught]
        taught = _teach(labelled, unlabelled, train(known), train(known, spelling), train(known, context))
    return train([*labelled, *taught])


def _teach(
    labelled: Sequence[Labelled],
    unlabelled: Sequence[Words],
    whole: Tagger,
    by_spelling: Tagger,
    by_context: Tagger,
) -> list[Labelled]:
    """A word is judged over all the places where it stands, so one telling context labels it everywhere."""
    seen = {word.lower() for words, _ in labelled for word in words}
    counts, spelt, placed = (
        Counter[str](),
        defaultdict[tuple[str, str], float](float),
        defaultdict[tuple[str, str], float](float),
    )
    for words in unlabelled:
        for word, one, other in zip(
            words, by_spelling.chances(words), by_context.chances(words), strict=True
        ):
            if (key := word.lower()) not in seen and word.isalpha():
                counts[key] += 1
                for kind in one:
                    spelt[key, kind] += one[kind]
                    placed[key, kind] += other[kind]
    learned = {
        word: kind
        for (word, kind), total in sorted(placed.items(), key=lambda each: each[1])
        if total / (counts[word] + 1) + _SPELLINGS_SAY * spelt[word, kind] / counts[word] > _ENOUGH
    }
    taught: list[Labelled] = []
    for words in unlabelled:
        tags, chances = whole.tag(words), whole.chances(words)
        is_sure = True
        for n, word in enumerate(words):
            if tags[n] == _OUTSIDE and (kind := learned.get(word.lower(), "")):
                tags[n] = f"B-{kind}"
            elif tags[n] == _OUTSIDE and sum(chances[n].values()) > _DOUBT:
                is_sure = False
        # Without an entity in each, the taught sentences teach it to find none.
        if is_sure and entities_of(tags):
            taught.append((words, tags))
    return taught
