"""A pressure ulcer's category and site."""

import re
from collections.abc import Iterator

from narrative.assertions.cues import phrases
from narrative.expressions import one_of, one_word_of
from narrative.stated.plain_statements import Fact, PlainStatements

_SITES = {
    "Sacrum": "sacrum sacral coccyx coccygeal",
    "Buttock": "buttocks? ischial ischium",
    "Hip": "hips? trochanter",
    "Heel": "heels?",
    "Ankle or foot": "ankles? malleolus foot toes?",
    "Elbow": "elbows?",
    "Back or shoulder": "spine shoulders? scapula",
    "Ear": "ears?",
    "Head or face": "occiput nose nostril chin cheek lip",
}
_ANY_SITE = one_word_of(" ".join(_SITES.values()))
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}

_CATEGORY_WORD = r"(?:category|cat\.?|grade|stage)\s?"
_NUMERAL = "(?:[1-4]|iv|i{1,3})"
_DEEP_TISSUE = one_of("deep tissue (?:pressure )?(?:injury|damage)", "dti")
_ULCER = one_of(
    "pressure (?:ulcers?|sores?|damage|injury)", r"bed\s?sores?", "decubitus(?: ulcer)?", "h?a?pu"
)
_ON_THE = r"(?:on|to|of|at|over|behind) (?:(?:the|his|her|their|both) )?(?:(?:left|right|l|r) )?"
_FOUND = r"(?:(?:was|has|is) )?(?:(?:found|noted|seen|developed|identified|present) )?"

# Cancers and caesareans have stages and categories too, so a number needs an ulcer or a site.
_NUMBERED = phrases(
    rf"{_CATEGORY_WORD}(?P<before>{_NUMERAL})"
    rf"(?= (?:(?:left|right) )?(?:{_ANY_SITE} )?(?:{_ULCER}|ulcer|sore)\b| {_FOUND}{_ON_THE}{_ANY_SITE}\b)",
    rf"{_ULCER}(?: {_FOUND}{_ON_THE}{_ANY_SITE})?,? (?:is |was |now |of )*\(?"
    rf"{_CATEGORY_WORD}(?P<after>{_NUMERAL})(?! (?:or|to) (?:{_CATEGORY_WORD})?{_NUMERAL}\b)",
    rf"{_ULCER}[\w\s]{{0,40}}? (?:deteriorated|worsened|progressed) "
    rf"(?:from (?:a )?{_CATEGORY_WORD}{_NUMERAL} )?"
    rf"to (?:a )?{_CATEGORY_WORD}(?P<worsened>{_NUMERAL})",
)
_NAMED = {"Unstageable": phrases("un(?:stageable|gradeable|gradable)"), "Deep tissue": phrases(_DEEP_TISSUE)}

_DAMAGE = one_of(_ULCER, _DEEP_TISSUE, "unstageable", f"{_CATEGORY_WORD}{_NUMERAL}(?: ulcer| sore)?")
_SITE_PATTERNS = {
    label: phrases(
        rf"{_DAMAGE} {_FOUND}{_ON_THE}(?:{_ANY_SITE} and (?:(?:the|left|right|both) )*)?{one_word_of(words)}",
        f"{one_word_of(words)} (?:{_ULCER}|{_DEEP_TISSUE})",
    )
    for label, words in _SITES.items()
}


def ulcer_facts(statements: PlainStatements) -> Iterator[Fact]:
    """Take a report's statements, and yield each category and site that they give a pressure ulcer."""
    for match in statements.find(_NUMBERED):
        yield "ulcer.category", _in_digits(match)
    for category in statements.labels(_NAMED):
        yield "ulcer.category", category
    for site in statements.labels(_SITE_PATTERNS):
        yield "ulcer.site", site


def _in_digits(match: re.Match[str]) -> str:
    numeral = (match["before"] or match["after"] or match["worsened"]).lower()
    return _ROMAN.get(numeral, numeral)
