"""Reading OWL classes and SKOS concepts, from Turtle or RDF/XML."""

import re
from collections import defaultdict
from typing import NamedTuple

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from ontology.formats.parsed import (
    MAX_NESTING,
    OBO,
    OWL,
    OWN,
    RDFS,
    REPLACED_BY,
    SKOS,
    TITLES,
    FormatError,
    ParsedAxis,
    add_to_its_axis,
    short_id,
)
from ontology.formats.plain_xml import plain_rdf_xml
from ontology.graph import Term

_TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"
_OBO_IN_OWL = "http://www.geneontology.org/formats/oboInOwl#"
_BASE_OF_RELATIVE_ADDRESSES = "http://relative.invalid/"
_TERM_TYPES = {f"{SKOS}Concept", f"{OWL}Class", f"{RDFS}Class", f"{OWL}DeprecatedClass"}
_LABELS = (f"{SKOS}prefLabel", f"{RDFS}label")
_DEFINITIONS = (f"{SKOS}definition", f"{OBO}IAO_0000115")
_SYNONYMS = (
    f"{SKOS}altLabel",
    f"{OWN}synonym",
    f"{_OBO_IN_OWL}hasExactSynonym",
    f"{_OBO_IN_OWL}hasNarrowSynonym",
    f"{_OBO_IN_OWL}hasBroadSynonym",
    f"{_OBO_IN_OWL}hasRelatedSynonym",
)
# Brackets, and the strings, addresses, comments and escapes in which brackets do not count.
_TURTLE_TOKEN = re.compile(
    r"(?P<open><<|[\[({])|(?P<close>>>|[\])}])|<[^<>\s]*+>|#[^\r\n]*|\\."
    r"""|(?P<long>"{3}|'{3})(?:\\.|(?!(?P=long)).)*+(?P=long)?"""
    r"""|"(?:\\.|[^\\"])*+"?|'(?:\\.|[^\\'])*+'?""",
    re.DOTALL,
)
_LONGEST_ERROR_SHOWN = 300


class _Fact(NamedTuple):
    predicate: str
    value: str
    language: str


_Subjects = dict[str, list[_Fact]]  # The facts about each address, in the file's order.


def read_rdf_xml(text: str) -> list[ParsedAxis]:
    """Take RDF/XML, and return its axes, of which a foreign file has one. Raises FormatError."""
    subjects = _parse(plain_rdf_xml(text), RdfFormat.RDF_XML)
    return _axes_with_terms(subjects)


def read_turtle(text: str) -> list[ParsedAxis]:
    """Take Turtle, and return its axes, of which a foreign file has one. Raises FormatError."""
    _refuse_deep_nesting(text)
    subjects = _parse(text, RdfFormat.TURTLE)
    return _axes_with_terms(subjects)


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


def _parse(text: str, syntax: RdfFormat) -> _Subjects:
    subjects: _Subjects = defaultdict(list)
    is_xml = syntax == RdfFormat.RDF_XML
    try:
        for quad in parse(text, syntax, base_iri=_BASE_OF_RELATIVE_ADDRESSES, lenient=is_xml):
            subject = quad.subject
            node = quad.object
            if isinstance(subject, NamedNode) and isinstance(node, NamedNode | Literal):
                subjects[subject.value].append(_Fact(quad.predicate.value, node.value, _language(node)))
    except (SyntaxError, ValueError, MemoryError) as error:
        reason = str(error)[:_LONGEST_ERROR_SHOWN]
        raise FormatError(f"This {syntax.name} file is damaged: {reason}") from None
    return subjects


def _language(node: NamedNode | Literal) -> str:
    if isinstance(node, Literal) and node.language:
        return node.language.lower()
    return ""


def _axes_with_terms(subjects: _Subjects) -> list[ParsedAxis]:
    axes = _own_axes(subjects) or {"": ParsedAxis(_title(subjects))}
    claimed_by = defaultdict(list)
    for address, facts in subjects.items():
        for child in _values(facts, f"{SKOS}narrower"):
            claimed_by[child].append(address)
    for address, facts in subjects.items():
        if _is_term(address, facts):
            schemes = _values(facts, f"{SKOS}inScheme") or _values(facts, f"{SKOS}topConceptOf")
            add_to_its_axis(_term(address, facts, claimed_by[address]), axes, schemes)
    return list(axes.values())


def _own_axes(subjects: _Subjects) -> dict[str, ParsedAxis]:
    axes = {}
    for address, facts in subjects.items():
        kind = _best_value(facts, f"{OWN}kind")
        if kind:
            name = _best_value(facts, *_LABELS)
            question = _best_value(facts, f"{OWN}question")
            axes[address] = ParsedAxis(name, kind=kind, question=question, is_own=True)
    return axes


def _title(subjects: _Subjects) -> str:
    for kind in (f"{OWL}Ontology", f"{SKOS}ConceptScheme"):
        addresses = [address for address, facts in subjects.items() if kind in _values(facts, _TYPE)]
        if len(addresses) == 1:
            (address,) = addresses
            title = _best_value(subjects[address], *TITLES, *_LABELS)
            return title or short_id(address.removeprefix(_BASE_OF_RELATIVE_ADDRESSES))
    return ""


def _is_term(address: str, facts: list[_Fact]) -> bool:
    if address.startswith((OWL, RDFS, SKOS)):
        return False
    types = _TERM_TYPES.intersection(_values(facts, _TYPE))
    links = _values(facts, f"{SKOS}broader", f"{RDFS}subClassOf", f"{SKOS}topConceptOf")
    return bool(types or links)


def _term(address: str, facts: list[_Fact], claimed_by: list[str]) -> Term:
    """`claimed_by` has the concepts which list this one as narrower."""
    label = _best_value(facts, *_LABELS)
    # Every class is a subclass of itself, and reasoners say so.
    superclasses = [parent for parent in _values(facts, f"{RDFS}subClassOf") if parent != address]
    return Term(
        code=address,
        label=label,
        parents=(*_values(facts, f"{SKOS}broader"), *superclasses, *claimed_by),
        definition=_best_value(facts, *_DEFINITIONS),
        synonyms=_synonyms(facts, label),
        hint=_best_value(facts, f"{OWN}hint"),
        solutions=tuple(_values(facts, f"{OWN}solution")),
        retired=_is_deprecated(facts),
        replaced_by=_best_value(facts, *REPLACED_BY),
    )


def _synonyms(facts: list[_Fact], label: str) -> tuple[str, ...]:
    """Those in English or in the language of the label."""
    label_languages = {fact.language for fact in facts if fact.predicate in _LABELS and fact.value == label}
    synonyms = [fact for fact in facts if fact.predicate in _SYNONYMS]
    return tuple(fact.value for fact in synonyms if _is_english(fact) or fact.language in label_languages)


def _is_deprecated(facts: list[_Fact]) -> bool:
    flag = _best_value(facts, f"{OWL}deprecated").strip().lower()
    return flag in ("true", "1") or f"{OWL}DeprecatedClass" in _values(facts, _TYPE)


def _values(facts: list[_Fact], *predicates: str) -> list[str]:
    return [fact.value for fact in facts if fact.predicate in predicates]


def _best_value(facts: list[_Fact], *predicates: str) -> str:
    """One value: in English if there is one, and then by the order of the predicates."""

    def rank(fact: _Fact) -> tuple[bool, int, str]:
        return not _is_english(fact), predicates.index(fact.predicate), fact.language

    candidates = [fact for fact in facts if fact.predicate in predicates]
    if not candidates:
        return ""
    return min(candidates, key=rank).value


def _is_english(fact: _Fact) -> bool:
    """Text with no language is taken to be English."""
    return fact.language.partition("-")[0] in ("", "en")
