"""Cells that should hold a reason, a name or an id, and only say whether there is one."""

import re

from ontology.tables.rows import NO, YES
from ontology.text import squash

_DENIALS = {
    *NO,
    *("", "f", "00", "na", "nan", "nil", "null", "none", "nobody", "noone", "notapplicable"),
    *("notsetaside", "nohold", "nolegalhold", "notonhold", "notaduplicate"),
}
_NOT_KNOWN = {"unknown", "notknown", "notrecorded", "tbc", "tbd"}
_EXPLAINED_DENIAL = re.compile(r"(no|false|n/a)\s*([(,:]|[-\u2013\u2014]\s)", re.IGNORECASE)
_WITHOUT_REASON = "Imported without its reason."


def says_no(text: str) -> bool:
    """As "No", "FALSE" and "No - a real event" do. "No patient was involved" is a reason."""
    return squash(text) in _DENIALS or bool(_EXPLAINED_DENIAL.match(text))


def says_nothing(text: str) -> bool:
    """Whether it says no, or that the answer is not known."""
    return says_no(text) or squash(text) in _NOT_KNOWN


def reason_in(text: str) -> str:
    """The reason that the cell gives, or "" if it says no."""
    if says_no(text):
        return ""
    if squash(text) in YES:
        return _WITHOUT_REASON
    return text
