"""Sentences, and their words with parts of speech. The tags are the British National Corpus's, from HanTa."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from narrative.expressions import APOSTROPHE, one_word_of

Span = tuple[int, int]  # The start and end, in characters, of the part `text[start:end]`.

# Transcripts often have a comma where a line ended.
_BREAK = re.compile(
    r"""
    [.!?] (?<!\.\.\.) ["')]? (?: \s*,\s* | \s+ )  # a stop that is no ellipsis, and what closes with it
    | (?<=[a-z0-9)]) [.!?] (?= [A-Z][a-z]+ \b (?![.]?\w*@) | [A-Z]{2,} \s )  # a stop with no space after it
    | \n
    | ,\s* (?= [A-Z][A-Z /&-]{3,40}: )            # a comma before a heading in capitals
    """,
    re.VERBOSE,
)
_ABBREVIATION = one_word_of(r"dr mr mrs ms prof st mt vs approx e\.g i\.e etc inc co corp jr")
_ENDS_SHORTENED = re.compile(
    rf"""
    (?:
        \b{_ABBREVIATION}
        | (?-i: \b[A-Z] )  # an initial
        | \w\.\w           # letters with stops between them, as in "b.d"
    ) \Z
    """,
    re.IGNORECASE | re.VERBOSE,
)
_NUMBERED_THING = one_word_of(
    "bay bed room ward cubicle theatre cot chair hospital nhs unit serial batch lot"
)
_NUMBER_SIGN = re.compile(
    rf"""
    \b {_NUMBERED_THING} [ ]
    no (?: [.:] (?= [ ]? \#? [a-z]{{0,3}} \d ) | (?= [ ] \d+ [a-z]? \b (?![:/]) ) )
    # Elsewhere it may be an answer, before the next question's number.
    | (?<=\w[ ]) no\. (?= [ ]? \d+ \b (?![.)]) )
    """,
    re.IGNORECASE | re.VERBOSE,
)
# Every number sign has this, which is far quicker to look for.
_PART_OF_A_NUMBER_SIGN = re.compile(r" no(?:[.:]| \d)", re.IGNORECASE)
# The stop of "p.m." ends a sentence too, unless the time only opens one: "At 3 p.m. Dr Ames came".
_ENDS_WITH_A_TIME = re.compile(r"\d ?[ap]\.m\Z", re.IGNORECASE)
_OPENS_WITH_A_TIME = re.compile(r"\W*(?:\d|(?:at|on|by|about|around|from|after|before)\b)", re.IGNORECASE)
_CAPITALISED_WORD = re.compile(r"(?![A-Z][a-z]+day\b)[A-Z][a-z]")

_PRONOUN = one_word_of("i you he she it we they who that there")
_TOKEN = re.compile(
    rf"""
    \w+ (?= n{APOSTROPHE}t\b )                # "did" in "didn't"
    | n{APOSTROPHE}t\b
    | {_PRONOUN} (?= {APOSTROPHE}d\b )        # "she" in "she'd"
    | {APOSTROPHE} (?: s | d | ve | re | ll | m ) \b
    | \w+ (?: /\w+ )? {APOSTROPHE}d\b         # a verb made of an abbreviation, such as "d/c'd"
    | \#? \w+ (?: [-/.:]\w+ | ,\d{{3}} )* %?  # a word or a number, such as "80/40" or "1,000"
    | \S
    """,
    re.IGNORECASE | re.VERBOSE,
)
_SHORTENED_ED = re.compile(r"(?<=\w)'d\Z")
_WITHOUT_OUTER_SPACES_OR_COMMAS = re.compile(r"[^\s,](?:.*[^\s,])?", re.DOTALL)

# These are in characters.
_LONGEST_SENTENCE = 700
_LONGEST_WORD = 30
_LONGEST_ABBREVIATION = 10

_PROPER_NOUN = "NP0"


@dataclass(frozen=True)
class Token:
    """A word or a mark, with its `start` in characters, its `lemma` in lower case, and a `tag` like "NN1"."""

    text: str
    start: int
    lemma: str
    tag: str

    @property
    def end(self) -> int:
        """The position just after its last character."""
        return self.start + len(self.text)


def text_in(text: str, span: Span) -> str:
    """Take a text and a span, and return that part of the text."""
    start, end = span
    return text[start:end]


def sentence_spans(text: str) -> Iterator[Span]:
    """Take a text, and yield the span of each sentence, without its closing stop.

    A run that is far too long is cut, which keeps all later work in proportion to the text.
    """
    start = 0
    number_sign_ends = {sign.end() for sign in number_signs(text)}
    for sentence_break in _BREAK.finditer(text):
        if sentence_break.start() + 1 in number_sign_ends:
            continue
        if not _only_ends_an_abbreviation(text, start, sentence_break):
            yield from _cut_and_trimmed(text, start, sentence_break.start())
            start = sentence_break.end()
    yield from _cut_and_trimmed(text, start, len(text))


def number_signs(text: str) -> list[re.Match[str]]:
    """Take a text, and return the matches that end with a "No." which stands for "number"."""
    return list(_NUMBER_SIGN.finditer(text)) if _PART_OF_A_NUMBER_SIGN.search(text) else []


def _only_ends_an_abbreviation(text: str, sentence_start: int, sentence_break: re.Match[str]) -> bool:
    marks = sentence_break[0]
    if not marks.startswith(".") or "\n" in marks or "," in marks:
        return False
    end = sentence_break.start()
    before = text[max(sentence_start, end - _LONGEST_ABBREVIATION) : end]
    if _ENDS_WITH_A_TIME.search(before) and _CAPITALISED_WORD.match(text, sentence_break.end()):
        return bool(_OPENS_WITH_A_TIME.match(text, sentence_start))
    return bool(_ENDS_SHORTENED.search(before)) and not before[-1].isdigit()


def _cut_and_trimmed(text: str, start: int, end: int) -> Iterator[Span]:
    while start < end:
        stop = end
        if end - start > _LONGEST_SENTENCE:
            last_space = text.rfind(" ", start, start + _LONGEST_SENTENCE)
            stop = max(last_space, start + _LONGEST_SENTENCE // 2)
        words = _WITHOUT_OUTER_SPACES_OR_COMMAS.search(text, start, stop)
        if words:
            yield words.span()
        start = stop


def tagged(text: str, span: Span) -> list[Token]:
    """Take a text and the span of one sentence in it, and return that sentence's tokens."""
    matches = list(_TOKEN.finditer(text, *span))
    if not matches:
        return []
    words = [match[0] for match in matches]
    if text_in(text, span).isupper():
        # The tagger would take words in capitals for names.
        words = [word.lower() for word in words]
    words = [word[-_LONGEST_WORD:].replace("\u2019", "'") for word in words]
    words = [_SHORTENED_ED.sub("ed", word) for word in words]

    analyses = _tagger().tag_sent(words)
    return [
        Token(text=match[0], start=match.start(), lemma=lemma.lower(), tag=tag)
        for match, (_, lemma, tag) in zip(matches, analyses, strict=True)
    ]


@cache
def _tagger() -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    return HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))


def is_ordinary(word: str) -> bool:
    """Take a word, and return whether the corpus has it, and mostly as something other than a name."""
    is_known = all(_tagger().cache.get(part) for part in word.lower().split("-"))
    return is_known and not is_proper(word)


def is_proper(word: str) -> bool:
    """Take a word, and return whether the corpus has it mostly as a name."""
    tags = _tagger().cache.get(word.lower())
    if not tags:
        return False
    likeliest = tags[0][0]
    return bool(_tagger().int2tag[likeliest] == _PROPER_NOUN)
