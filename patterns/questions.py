"""What a question asks, and of which days, leaving its other words for the caller to link."""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from narrative.sentences import Span
from patterns.date_phrases import find_date_phrases


class Asks(StrEnum):
    """A question asks what goes with some events, what was tried against them, or which they are."""

    GOES_WITH = "goes_with"
    TRIED = "tried"
    EVENTS = "events"


_QUESTION_WORD = re.compile(
    r"\s*(?:what|what's|why|which|how|have|has|did|do|does|is|are|were|show)\b", re.IGNORECASE
)

# The first kind that has a phrase in the question is taken.
_PHRASES = {
    Asks.TRIED: [
        r"(?:have we |has been |did we )?(?:tried|try|done (?:about|for|after)|do about)",
        r"work(?:s|ed)",
        r"help(?:s|ed)",
        r"fix(?:es|ed)?",
        r"actions?",
        r"prevent",
        r"recommend\w*",
    ],
    Asks.GOES_WITH: [
        r"(?:go(?:es)?|went|comes?) (?:together )?with",
        r"contribut\w+(?: factors?)?",
        r"factors?",
        r"why",
        r"associated",
        r"linked",
        r"related",
        r"behind",
        r"caus\w+",
        r"leads? to",
    ],
    Asks.EVENTS: [
        r"how (?:many|often)",
        r"(?:which|what|common(?:est)?) (?:events|reports)",
        r"show",
    ],
}


@dataclass(frozen=True)
class Intent:
    """What a question wants.

    Attributes:
        asks: The kind of answer.
        since: The first day that it is about, if it says.
        until: The last day that it is about, if it says.
        spans: Where the words that said all this are in its text.
    """

    asks: Asks
    since: date | None
    until: date | None
    spans: list[Span]


def parse_intent(text: str, today: date) -> Intent | None:
    """Work out what a question in English asks, and of which days.

    Args:
        text: What was typed.
        today: The day from which phrases such as "last year" are counted.

    Returns:
        Its intent, or None for a text that describes an event or asks something else.
    """
    looks_like_a_question = _QUESTION_WORD.match(text) or text.rstrip().endswith("?")
    if not looks_like_a_question:
        return None
    for asks, phrases in _PHRASES.items():
        any_phrase = "|".join(phrases)
        match = re.search(rf"\b(?:{any_phrase})\b", text, re.IGNORECASE)
        if match:
            return _with_dates(asks, match.span(), text, today)
    return None


def _with_dates(asks: Asks, span: Span, text: str, today: date) -> Intent:
    """Where two phrases give the same end of the period, the later one counts."""
    since = None
    until = None
    spans = [span]
    for phrase in find_date_phrases(text, today):
        since = phrase.since or since
        until = phrase.until or until
        spans.append(phrase.span)
    return Intent(asks, since, until, spans)
