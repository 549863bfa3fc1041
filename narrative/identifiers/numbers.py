"""Numbers that have an identifier's form, and point to nobody: lots, doses and the times of a drug round."""

import re

from narrative.expressions import one_word_of
from narrative.identifiers.kinds import Candidate, IdentifierKind

_CHARACTERS_BEFORE = 30

# A serial number is left out, since it belongs to one device, which may be in one patient.
_LABEL_OF_A_LOT = re.compile(
    r"""
    (?<!\ba[ ]) (?<!\bparking[ ])
    \b (?: lot | batch ) (?: [ ] (?: numbers? | no\b\.? | code ) )? (?: [ ] (?: is | was ) )?
    [ :\#]* \Z
    """,
    re.IGNORECASE | re.VERBOSE,
)
_TIME = r"(?:[01]\d|2[0-4])\.?[0-5]\d"
_TIMES = re.compile(rf"{_TIME}(?:(?: | ?- ?){_TIME})+\b")
_DOSE_UNIT = one_word_of("mg mcg micrograms? ml units? iu mmol")
_UNIT_FOLLOWS = re.compile(rf" ?{_DOSE_UNIT}\b", re.IGNORECASE)
_ROUND_AMOUNTS = re.compile(r"[1-9]\d*[05](?:[ .-]+\d*[05])+")


def is_a_harmless_number(text: str, candidate: Candidate) -> bool:
    """Take a text and what a rule found in it, and return whether that is a lot, some times or some doses."""
    kind, (start, end) = candidate
    if kind == IdentifierKind.DATE:
        return False
    if _LABEL_OF_A_LOT.search(text, max(start - _CHARACTERS_BEFORE, 0), start):
        return True
    times = _TIMES.match(text, start)
    if times and times.end() >= end:
        return kind == IdentifierKind.CONTACT
    return bool(_ROUND_AMOUNTS.fullmatch(text, start, end) and _UNIT_FOLLOWS.match(text, end))
