"""Finding the counts under five in a text. So few people or events could be told apart."""

import re
from collections.abc import Iterator

from narrative.expressions import one_of, one_word_of
from narrative.sentences import Span

_SMALL = one_word_of("[1-4] one two three four")
_ANY_NUMBER = one_of(r"\d+", one_word_of("none one two three four five six seven eight nine ten"))
_COUNTED = one_word_of(
    """patient resident mother visitor nurse doctor ward
    event report incident case death fall error occasion overdose ulcer infection complaint"""
)
_ONE = one_of(_COUNTED, one_word_of("person baby child woman man injury"))
_MANY = one_of(f"{_COUNTED}s", one_word_of("people babies children women men staff injuries misses"))
# "Two nurses now check it" says how the work is done, and counts nothing that happened.
_IS_NO_RULE = r"(?! (?:now )?(?:must|should|always|checks?|signs?|at a time)\b)"
_WITH_WHAT_IS_COUNTED = one_of(
    rf"{_SMALL} (?:of (?:our|the) )?(?P<many>(?:(?!units?\b)\w+ ){{0,2}}?{_MANY})",
    rf"(?:1|one) (?P<one>(?:\w+ )??{_ONE})",
)
_COUNT = re.compile(rf"(?<![\w.,/-]){_WITH_WHAT_IS_COUNTED}\b{_IS_NO_RULE}", re.IGNORECASE)

# A figure with a unit after it is a dose or a time.
_HAS_NO_UNIT = r"(?=[.,;]?\s*$|[.,;] | (?:a|per|each|in|after|over|since)\b)"
_FIGURES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bfrom (?P<figure>{_SMALL}) to {_ANY_NUMBER}{_HAS_NO_UNIT}",
        rf"\b{_ANY_NUMBER} to (?P<figure>{_SMALL}){_HAS_NO_UNIT}",
        rf"\b(?:happened|occurred|recurred|fell) (?P<figure>once|twice|{_SMALL} times)\b",
    )
]


def small_counts(text: str) -> Iterator[tuple[Span, str]]:
    """Where each is, and the words that can stand in for it."""
    for count in _COUNT.finditer(text):
        yield count.span(), f"under five: {count['many'] or count['one']}"
    for pattern in _FIGURES:
        for found in pattern.finditer(text):
            yield found.span("figure"), "under five"
