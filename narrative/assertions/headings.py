"""Lists under a heading, such as "Past medical history:" or "Denies:", which speaks for each item."""

import re
from collections.abc import Iterator

from narrative.assertions.cues import HISTORY, phrases
from narrative.assertions.denials import subject_in
from narrative.assertions.kinds import Assertion
from narrative.expressions import one_of, one_word_of
from narrative.lines import BULLET
from narrative.sentences import Span

_SORT = one_word_of(
    "past previous prior relevant significant known other medical med surgical family and & /"
)
_PAST = one_of(
    rf"(?:{_SORT}[ ]?){{0,5}}(?:{HISTORY}|background|b/?g|co-?morbidities)(?:[ ](?:of|includes|including))?",
    rf"(?:past|previous|prior)[ ](?:{_SORT}[ ])?(?:conditions|illnesses|problems|diagnoses)",
)
_DENIAL = one_of(
    r"(?:(?:patient|pt|he|she)[ ])?denie[sd](?:[ ]any)?(?:[ ](?:of[ ])?the[ ]following)?",
    r"(?:there[ ](?:was|were|is|are)[ ])?(?:no|nil)[ ](?:signs?|evidence|history|symptoms|complaints)[ ]of",
    r"negative[ ]for",
    r"ruled[ ]out",
)
_HEADING = re.compile(
    rf"""
    (?: ^ | (?<=[.!][ ]) ) [-*\#\u2022 \t]{{0,9}}
    (?: (?P<past>{_PAST}) | {_DENIAL} )
    (?: [ ]\(\w+\) )? [* \t]{{0,9}}
    (?: :-? \*{{0,2}} | [-\u2013\u2014](?=\s) | (?=\r?$) )
    """,
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LINE = re.compile(r"^.*$", re.MULTILINE)
_BULLETED = re.compile(rf"\s*{BULLET}")
_ITEM = re.compile(r"(?:[^;.]|\.(?=\d))+")
_ANOTHER_HEADING = re.compile(
    r"""
    \W* (?: [a-z][a-z /&]{0,40} : (?! \s*(?:19|20)\d\d )
    | (?:situation|assessment|plan|incident|event|examination|o/e|findings|outcome|injuries|impression) \W*\Z
    | (?:presenting|current|reason|on\s+examination|what\s+happened|this\s+admission) \b )
    """,
    re.IGNORECASE | re.VERBOSE,
)
# With any of these, the writer has left the list for the story.
_THE_PRESENT = phrases(
    one_word_of(
        "today tonight overnight yesterday now currently new (?:un)?witnessed found admitted presented"
    ),
    "this (?:morning|afternoon|evening|shift|admission)",
    "last night",
    r"\d\d?[:.]\d\d|\d\d?\s?[ap]m|at \d{4}",
    "(?:in|on) (?:the )?(?:ward|unit|bathroom|toilet|corridor|hallway|bay|floor)",
)
_A_STORY = phrases(
    one_word_of(
        """he she they we i patient pt resident staff nurse is was were has had fell slipped developed
        sustained became began started noted complained complains reports vomited twice but"""
    ),
    "fall (?:from|off|out of)",
)
_A_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
_MOST_WORDS_AFTER_A_STOP = 2


def listed_under_headings(text: str) -> Iterator[tuple[Assertion, Span]]:
    """Take a text, and yield what a heading says of each item in its list, with the item's span."""
    headings = list(_HEADING.finditer(text))
    ends = [heading.start() for heading in headings[1:]] + [len(text)]
    for heading, end in zip(headings, ends, strict=False):
        for item in _items(text, heading.end(), end):
            if heading["past"]:
                yield Assertion.HISTORICAL, item
            else:
                yield Assertion.NEGATED, subject_in(text, item)


def _items(text: str, start: int, end: int) -> Iterator[Span]:
    line_end = text.find("\n", start, end)
    if line_end < 0:
        line_end = end
    has_items_beside = bool(text[start:line_end].strip())
    yield from _items_in_line(text, start, line_end)

    lines = _LINE.finditer(text, line_end + 1, end) if line_end < end else ()
    is_bulleted = True if has_items_beside else None  # It is None until the first item shows.
    for line in lines:
        if not line[0].strip():
            if is_bulleted is None:
                continue
            return
        bullet = _BULLETED.match(line[0])
        if is_bulleted is None:
            is_bulleted = bool(bullet)
        if (is_bulleted and not bullet) or _ends_the_list(line[0]):
            return
        yield from _items_in_line(text, line.start() + (bullet.end() if bullet else 0), line.end())


def _ends_the_list(words: str) -> bool:
    if _ANOTHER_HEADING.match(words) or _THE_PRESENT.search(words):
        return True
    return bool(_A_STORY.search(words)) and not _A_YEAR.search(words)


def _items_in_line(text: str, start: int, end: int) -> Iterator[Span]:
    for item in _ITEM.finditer(text, start, end):
        follows_a_stop = item.start() > start and text[item.start() - 1] == "."
        is_a_sentence = follows_a_stop and len(item[0].split()) > _MOST_WORDS_AFTER_A_STOP
        if is_a_sentence or _ends_the_list(item[0]):
            return
        yield item.span()
