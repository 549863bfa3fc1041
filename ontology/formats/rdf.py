"""OWL classes and SKOS concepts, in Turtle or RDF/XML."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pyoxigraph import Literal, NamedNode, RdfFormat, parse

from ontology.formats.parsed import (
    MAX_NESTING,
    OBO,
    OWN,
    REPLACED_BY,
    TITLES,
    Draft,
    FormatError,
    own_id,
    place,
    short_id,
)
from ontology.formats.plain_xml import plain_rdf_xml
from ontology.graph import Axis, Taxonomy, Term
from ontology.tables import Writable

Facts = list[tuple[str, str, str]]  # predicate, value and language, in the file's order

OWL = "http://www.w3.org/2002/07/owl#"
RDFS = "http://www.w3.org/2000/01/rdf-schema#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
TYPE = "http://www.w3.org/1999/02/22-rdf-syntax-ns#type"

_BASE = "http://relative.invalid/"
_TERM_TYPES = {f"{SKOS}Concept", f"{OWL}Class", f"{RDFS}Class", f"{OWL}DeprecatedClass"}
_LABELS = (f"{SKOS}prefLabel", f"{RDFS}label")
_DEFINITIONS = (f"{SKOS}definition", f"{OBO}IAO_0000115")
_SYNONYMS = (
    f"{SKOS}altLabel",
    f"{OWN}synonym",
    *(
        f"http://www.geneontology.org/formats/oboInOwl#has{scope}Synonym"
        for scope in ("Exact", "Narrow", "Broad", "Related")
    ),
)
# Brackets, and the strings, addresses, comments and escapes in which brackets do not count.
_TOKEN = re.compile(
    r"(?P<open><<|[\[({])|(?P<close>>>|[\])}])|<[^<>\s]*+>|#[^\r\n]*|\\."
    r"""|(?P<long>"{3}|'{3})(?:\\.|(?!(?P=long)).)*+(?P=long)?"""
    r"""|"(?:\\.|[^\\"])*+"?|'(?:\\.|[^\\'])*+'?""",
    re.DOTALL,
)


def read_rdf_xml(text: str) -> list[Draft]:
    return _drafts(_parse(plain_rdf_xml(text), RdfFormat.RDF_XML))


def read_turtle(text: str) -> list[Draft]:
    # Deeply nested triples would overflow the parser's stack and end the process.
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if depth > MAX_NESTING:
            raise FormatError("This Turtle file is nested too deeply.")
    return _drafts(_parse(text, RdfFormat.TURTLE))


def _parse(text: str, syntax: RdfFormat) -> dict[str, Facts]:
    subjects: dict[str, Facts] = defaultdict(list)
    try:
        for quad in parse(text, syntax, base_iri=_BASE, lenient=syntax == RdfFormat.RDF_XML):
            subject, value = quad.subject, quad.object
            if isinstance(subject, NamedNode) and isinstance(value, NamedNode | Literal):
                language = value.language if isinstance(value, Literal) else None
                subjects[subject.value].append((quad.predicate.value, value.value, (language or "").lower()))
    except (SyntaxError, ValueError, MemoryError) as error:
        raise FormatError(f"This {syntax.name} file is damaged: {str(error)[:300]}") from None
    return subjects


def _drafts(subjects: dict[str, Facts]) -> list[Draft]:
    axes = {
        iri: Draft(_best(facts, *_LABELS), kind=kind, question=_best(facts, f"{OWN}question"), own=True)
        for iri, facts in subjects.items()
        if (kind := _best(facts, f"{OWN}kind"))
    }
    drafts = axes or {"": Draft(_title(subjects))}
    above = defaultdict(list)
    for iri, facts in subjects.items():
        for child in _values(facts, f"{SKOS}narrower"):
            above[child].append(iri)
    for iri, facts in subjects.items():
        if _is_term(iri, facts):
            schemes = _values(facts, f"{SKOS}inScheme") or _values(facts, f"{SKOS}topConceptOf")
            place(_term(iri, facts, above[iri]), drafts, schemes)
    return list(drafts.values())


def _is_term(iri: str, facts: Facts) -> bool:
    typed = _TERM_TYPES.intersection(_values(facts, TYPE))
    linked = _values(facts, f"{SKOS}broader", f"{RDFS}subClassOf", f"{SKOS}topConceptOf")
    return bool(typed or linked) and not iri.startswith((OWL, RDFS, SKOS))


def _title(subjects: dict[str, Facts]) -> str:
    for kind in (f"{OWL}Ontology", f"{SKOS}ConceptScheme"):
        found = [iri for iri, facts in subjects.items() if kind in _values(facts, TYPE)]
        if len(found) == 1:
            return _best(subjects[found[0]], *TITLES, *_LABELS) or short_id(found[0].removeprefix(_BASE))
    return ""


def _term(iri: str, facts: Facts, above: list[str]) -> Term:
    label = _best(facts, *_LABELS)
    languages = {language for key, value, language in facts if key in _LABELS and value == label}
    # Every class is a subclass of itself, and reasoners say so.
    classes = [parent for parent in _values(facts, f"{RDFS}subClassOf") if parent != iri]
    return Term(
        code=iri,
        label=label,
        parents=(*_values(facts, f"{SKOS}broader"), *classes, *above),
        definition=_best(facts, *_DEFINITIONS),
        synonyms=tuple(
            value
            for key, value, language in facts
            if key in _SYNONYMS and (_is_english(language) or language in languages)
        ),
        hint=_best(facts, f"{OWN}hint"),
        solutions=tuple(_values(facts, f"{OWN}solution")),
        retired=_best(facts, f"{OWL}deprecated").strip().lower() in ("true", "1")
        or f"{OWL}DeprecatedClass" in _values(facts, TYPE),
        replaced_by=_best(facts, *REPLACED_BY),
    )


def _values(facts: Facts, *predicates: str) -> list[str]:
    return [value for key, value, _ in facts if key in predicates]


def _best(facts: Facts, *predicates: str) -> str:
    """One value: English or untagged if there is one, and then by the order of the predicates."""
    found = [fact for fact in facts if fact[0] in predicates]
    found.sort(key=lambda fact: (not _is_english(fact[2]), predicates.index(fact[0]), fact[2]))
    return found[0][1] if found else ""


def _is_english(language: str) -> bool:
    return language.partition("-")[0] in ("", "en")


def write_skos(out: Writable, taxonomy: Taxonomy) -> None:
    prefixes = {"dcterms": "http://purl.org/dc/terms/", "owl": OWL, "pse": OWN, "skos": SKOS}
    for prefix, iri in prefixes.items():
        out.write(f"@prefix {prefix}: <{iri}> .\n")
    for axis in taxonomy.values():
        out.write(" ;\n    ".join(_scheme(axis)) + " .\n")
        for term in axis.terms.values():
            out.write(" ;\n    ".join(_concept(axis, term)) + " .\n")


def _scheme(axis: Axis) -> Iterator[str]:
    yield f"\n{_iri(axis.name)} a skos:ConceptScheme"
    yield f"skos:prefLabel {Literal(axis.name)}"
    yield f"pse:kind {Literal(axis.kind.value)}"
    if axis.question:
        yield f"pse:question {Literal(axis.question)}"


def _concept(axis: Axis, term: Term) -> Iterator[str]:
    yield f"\n{_iri(axis.name, term.code)} a skos:Concept"
    yield f"skos:inScheme {_iri(axis.name)}"
    yield f"skos:notation {Literal(term.code)}"
    yield f"skos:prefLabel {Literal(term.label)}"
    yield from (f"skos:broader {_iri(axis.name, code)}" for code in term.parents)
    if not term.parents:
        yield f"skos:topConceptOf {_iri(axis.name)}"
    if term.definition:
        yield f"skos:definition {Literal(term.definition)}"
    for synonym in term.synonyms:
        # SKOS forbids an alternative label that equals the preferred one.
        yield f"{'pse:synonym' if synonym == term.label else 'skos:altLabel'} {Literal(synonym)}"
    if term.hint:
        yield f"pse:hint {Literal(term.hint)}"
    yield from (f"pse:solution {Literal(solution)}" for solution in term.solutions)
    if term.retired:
        yield "owl:deprecated true"
    if term.replaced_by:
        yield f"dcterms:isReplacedBy {_iri(axis.name, term.replaced_by)}"


def _iri(*parts: str) -> str:
    return f"<{OWN}{own_id(*parts)}>"
