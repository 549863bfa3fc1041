"""Sentences, and their words with parts of speech. The tags are the British National Corpus's, from HanTa."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

Span = tuple[int, int]

# Transcripts often have a comma where a line ended.
_BREAK = re.compile(r"[.!?](?<!\.\.\.)[\"')]?(?:\s*,\s*|\s+)|\n|,\s*(?=[A-Z][A-Z /&-]{3,40}:)")
_SHORTENED = re.compile(
    r"(?:\b(?:dr|mr|mrs|ms|prof|st|mt|vs|approx|e\.g|i\.e|etc|inc|co|corp|jr)|(?-i:\b[A-Z])|\w\.\w)\Z", re.I
)
_TOKEN = re.compile(r"\w+(?=n['\u2019]t\b)|n['\u2019]t\b|['\u2019]s\b|#?\w+(?:[-/.:]\w+|,\d{3})*%?|\S")
_LONGEST_SENTENCE, _LONGEST_WORD = 700, 30


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    lemma: str
    tag: str

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def sentence_spans(text: str) -> Iterator[Span]:
    """A run that is far too long is cut, which keeps all later work in proportion to the text."""
    start = 0
    for found in [*_BREAK.finditer(text), None]:
        end = found.start() if found else len(text)
        if found and found[0][0] == "." and "\n" not in found[0] and "," not in found[0]:
            before = text[max(start, end - 10) : end]
            if _SHORTENED.search(before) and not before[-1].isdigit():
                continue
        while start < end:
            stop = (
                end
                if end - start <= _LONGEST_SENTENCE
                else max(text.rfind(" ", start, start + _LONGEST_SENTENCE), start + _LONGEST_SENTENCE // 2)
            )
            if words := re.search(r"[^\s,](?:.*[^\s,])?", text[start:stop], re.S):
                yield start + words.start(), start + words.end()
            start = stop
        start = found.end() if found else end


def tagged(text: str, span: Span) -> list[Token]:
    found = list(_TOKEN.finditer(text, *span))
    is_shouted = text[slice(*span)].isupper()
    words = [
        (each[0].lower() if is_shouted else each[0])[-_LONGEST_WORD:].replace("\u2019", "'") for each in found
    ]
    tags = tagger().tag_sent(words) if words else []
    return [
        Token(each[0], each.start(), lemma.lower(), tag)
        for each, (_, lemma, tag) in zip(found, tags, strict=True)
    ]


@cache
def tagger() -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    return HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))


def is_ordinary(word: str) -> bool:
    """Whether the corpus has it mostly as something other than a name."""
    known = [tagger().cache.get(part) for part in word.lower().split("-")]
    return all(known) and not is_proper(word)


def is_proper(word: str) -> bool:
    tags = tagger().cache.get(word.lower())
    return bool(tags) and tagger().int2tag[tags[0][0]] == "NP0"
