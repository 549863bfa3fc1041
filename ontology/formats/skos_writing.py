"""Writing a taxonomy as SKOS, in Turtle."""

from collections.abc import Iterable, Iterator

from pyoxigraph import Literal

from ontology.formats.parsed import DCTERMS, OWL, OWN, SKOS, own_id
from ontology.graph import Axis, Taxonomy, Term
from ontology.tables import Writable

_PREFIXES = {"dcterms": DCTERMS, "owl": OWL, "pse": OWN, "skos": SKOS}


def write_skos(out: Writable, taxonomy: Taxonomy) -> None:
    """Take a taxonomy, and write it to `out` with a concept scheme for each axis. Returns nothing."""
    for prefix, address in _PREFIXES.items():
        out.write(f"@prefix {prefix}: <{address}> .\n")
    for axis in taxonomy.values():
        out.write(_statement(_scheme(axis)))
        for term in axis.terms.values():
            out.write(_statement(_concept(axis, term)))


def _statement(lines: Iterable[str]) -> str:
    return "\n" + " ;\n    ".join(lines) + " .\n"


def _scheme(axis: Axis) -> Iterator[str]:
    yield f"{_address(axis.name)} a skos:ConceptScheme"
    yield f"skos:prefLabel {Literal(axis.name)}"
    yield f"pse:kind {Literal(axis.kind.value)}"
    if axis.question:
        yield f"pse:question {Literal(axis.question)}"


def _concept(axis: Axis, term: Term) -> Iterator[str]:
    yield f"{_address(axis.name, term.code)} a skos:Concept"
    yield f"skos:inScheme {_address(axis.name)}"
    yield f"skos:notation {Literal(term.code)}"
    yield f"skos:prefLabel {Literal(term.label)}"
    for parent in term.parents:
        yield f"skos:broader {_address(axis.name, parent)}"
    if not term.parents:
        yield f"skos:topConceptOf {_address(axis.name)}"
    if term.definition:
        yield f"skos:definition {Literal(term.definition)}"
    for synonym in term.synonyms:
        # SKOS forbids an alternative label that equals the preferred one.
        predicate = "pse:synonym" if synonym == term.label else "skos:altLabel"
        yield f"{predicate} {Literal(synonym)}"
    if term.hint:
        yield f"pse:hint {Literal(term.hint)}"
    for solution in term.solutions:
        yield f"pse:solution {Literal(solution)}"
    if term.retired:
        yield "owl:deprecated true"
    if term.replaced_by:
        yield f"dcterms:isReplacedBy {_address(axis.name, term.replaced_by)}"


def _address(*parts: str) -> str:
    return f"<{OWN}{own_id(*parts)}>"
