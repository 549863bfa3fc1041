"""Parsing Turtle and RDF/XML into the facts that they state about each subject."""

import re
from collections import defaultdict
from typing import NamedTuple

from pyoxigraph import BlankNode, Literal, NamedNode, RdfFormat, parse

from ontology.formats.parsed import MAX_NESTING, FormatError
from ontology.formats.plain_xml import plain_rdf_xml

BASE_OF_RELATIVE_ADDRESSES = "http://relative.invalid/"

_BLANK = "_:"
# Brackets, and the strings, addresses, comments and escapes in which brackets do not count.
_TURTLE_TOKEN = re.compile(
    r"(?P<open><<|[\[({])|(?P<close>>>|[\])}])|<[^<>\s]*+>|#[^\r\n]*|\\."
    r"""|(?P<long>"{3}|'{3})(?:\\.|(?!(?P=long)).)*+(?P=long)?"""
    r"""|"(?:\\.|[^\\"])*+"?|'(?:\\.|[^\\'])*+'?""",
    re.DOTALL,
)
_LONGEST_ERROR_SHOWN = 300


class Fact(NamedTuple):
    """One statement about a subject. It takes the predicate, the object's text or address, and a language.

    `is_link` says that the object is another subject, and not a text.
    """

    predicate: str
    value: str
    language: str = ""
    is_link: bool = False


Subjects = dict[str, list[Fact]]  # The facts about each address, in the file's order.


def facts_in_rdf_xml(text: str) -> Subjects:
    """Take RDF/XML, and return its facts. Raises FormatError."""
    return _parse(plain_rdf_xml(text), RdfFormat.RDF_XML)


def facts_in_turtle(text: str) -> Subjects:
    """Take Turtle, and return its facts. Raises FormatError."""
    _refuse_deep_nesting(text)
    return _parse(text, RdfFormat.TURTLE)


def values(facts: list[Fact], *predicates: str) -> list[str]:
    """Take facts and predicates, and return the objects of the facts that have any of these."""
    return [fact.value for fact in facts if fact.predicate in predicates]


def is_blank(address: str) -> bool:
    """Take a subject's address, and return whether it stands for a node that the file leaves unnamed."""
    return address.startswith(_BLANK)


def _refuse_deep_nesting(turtle: str) -> None:
    """Deeply nested triples would overflow the parser's stack and end the process."""
    depth = 0
    for token in _TURTLE_TOKEN.finditer(turtle):
        if token.lastgroup == "open":
            depth += 1
        elif token.lastgroup == "close":
            depth -= 1
        if depth > MAX_NESTING:
            raise FormatError("This Turtle file is nested too deeply.")


def _parse(text: str, syntax: RdfFormat) -> Subjects:
    subjects: Subjects = defaultdict(list)
    is_xml = syntax == RdfFormat.RDF_XML
    try:
        for quad in parse(text, syntax, base_iri=BASE_OF_RELATIVE_ADDRESSES, lenient=is_xml):
            subject = quad.subject
            node = quad.object
            if isinstance(subject, NamedNode | BlankNode) and isinstance(
                node, NamedNode | BlankNode | Literal
            ):
                subjects[_address(subject)].append(_fact(quad.predicate.value, node))
    except (SyntaxError, ValueError, MemoryError) as error:
        reason = str(error)[:_LONGEST_ERROR_SHOWN]
        raise FormatError(f"This {syntax.name} file is damaged: {reason}") from None
    return dict(subjects)


def _fact(predicate: str, node: NamedNode | BlankNode | Literal) -> Fact:
    if isinstance(node, Literal):
        return Fact(predicate, node.value, (node.language or "").lower())
    return Fact(predicate, _address(node), is_link=True)


def _address(node: NamedNode | BlankNode) -> str:
    return _BLANK + node.value if isinstance(node, BlankNode) else node.value
