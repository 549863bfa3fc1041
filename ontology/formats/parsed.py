"""What the ontology formats share: an axis as a file gives it, before it is checked."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from ontology.graph import Term

MAX_NESTING = 100
OWN = "urn:pse-reporting:"
OBO = "http://purl.obolibrary.org/obo/"
TITLES = ("http://purl.org/dc/terms/title", "http://purl.org/dc/elements/1.1/title")
REPLACED_BY = (f"{OBO}IAO_0100001", "http://purl.org/dc/terms/isReplacedBy")


class FormatError(ValueError):
    pass


@dataclass
class Draft:
    """Its terms still carry the file's identifiers in place of codes."""

    name: str
    terms: list[Term] = field(default_factory=list)
    kind: str = ""
    question: str = ""
    own: bool = False  # written by dump_taxonomy, so its text and order are taken as they stand


def own_id(*parts: str) -> str:
    """The identifier of an axis, or of an axis and a code, since two axes can share a code."""
    return "/".join(quote(part, safe="") for part in parts)


def short_id(identifier: str) -> str:
    """The same code for a term, whichever format names it."""
    if identifier.startswith(OWN):
        return unquote(identifier.rpartition("/")[2])
    if found := re.fullmatch(rf"{re.escape(OBO)}([A-Za-z]\w*?)_([^\W_]+)", identifier[:500]):
        return f"{found[1]}:{found[2]}"
    if "://" in identifier:
        return unquote(re.split("[/#]", identifier.rstrip("/#"))[-1])
    return identifier


def place(term: Term, drafts: dict[str, Draft], keys: list[str]) -> None:
    """Put a term on its axis, in a file that declares axes."""
    found = [drafts[key] for key in keys if key in drafts] or list(drafts.values())
    if len(found) != 1:
        raise FormatError(f"“{term.label or term.code}” must belong to exactly one of the file's axes.")
    found[0].terms.append(term)
