"""What the ontology formats share: their identifiers, and an axis as it is parsed, before it is checked."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from ontology.graph import Term

MAX_NESTING = 100
OWN = "urn:pse-reporting:"
OBO = "http://purl.obolibrary.org/obo/"
OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
OWL = "http://www.w3.org/2002/07/owl#"
RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
DCTERMS = "http://purl.org/dc/terms/"
TITLES = (f"{DCTERMS}title", "http://purl.org/dc/elements/1.1/title")
REPLACED_BY = (f"{OBO}IAO_0100001", f"{DCTERMS}isReplacedBy")
FORMER_IDS = (f"{OBO_IN_OWL}hasAlternativeId", f"{DCTERMS}replaces")

_OBO_ADDRESS = re.compile(rf"{re.escape(OBO)}(?P<prefix>[A-Za-z]\w*?)_(?P<number>[^\W_]+)")
_LONGEST_OBO_ADDRESS = 500


class FormatError(ValueError):
    """An ontology file cannot be read. It takes a message for whoever chose the file."""


class OtherFormatError(FormatError):
    """A file starts like one format and is another. It takes a sentence that says what the file is not."""


@dataclass
class ParsedAxis:
    """An axis as a file gives it. It takes a name, terms, a kind and a question, any of which may be empty.

    The terms still carry the file's identifiers in place of codes. `is_own` says that `dump_taxonomy` wrote
    the file, so that its text and order are taken as they stand. `merged_into` has the identifier of the term
    that took over each former identifier.
    """

    name: str
    terms: list[Term] = field(default_factory=list)
    kind: str = ""
    question: str = ""
    is_own: bool = False
    merged_into: dict[str, str] = field(default_factory=dict)

    def add(self, term: Term, former_ids: list[str]) -> None:
        """Take a term and the identifiers of those that were merged into it, and add it. Returns nothing."""
        self.terms.append(term)
        for former_id in former_ids:
            self.merged_into[former_id.strip()] = term.code


def own_id(*parts: str) -> str:
    """Take an axis's name, and a code for a term, and return the identifier, which no other axis shares."""
    return "/".join(quote(part, safe="") for part in parts)


def short_id(identifier: str) -> str:
    """Take a term's identifier, and return its short code, which is the same whichever format names it."""
    if identifier.startswith(OWN):
        return unquote(identifier.rpartition("/")[2])
    obo_address = _OBO_ADDRESS.fullmatch(identifier[:_LONGEST_OBO_ADDRESS])
    if obo_address:
        return f"{obo_address['prefix']}:{obo_address['number']}"
    if "://" in identifier:
        steps = re.split("[/#]", identifier.rstrip("/#"))
        return unquote(steps[-1])
    return identifier


def add_to_its_axis(
    term: Term, axes: dict[str, ParsedAxis], named_axes: list[str], *, former_ids: list[str]
) -> None:
    """Take a term, a file's axes by identifier and those that the term names, and add it. Returns nothing.

    `former_ids` are those of the terms that were merged into it.
    A term of a file with one axis need not name it. FormatError is raised unless just one axis is possible.
    """
    possible = [axes[identifier] for identifier in named_axes if identifier in axes]
    if not possible:
        possible = list(axes.values())
    if len(possible) != 1:
        raise FormatError(f"“{term.label or term.code}” must belong to exactly one of the file's axes.")
    possible[0].add(term, former_ids)
