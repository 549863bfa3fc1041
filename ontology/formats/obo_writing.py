"""Writing a taxonomy as an OBO 1.4 flat file."""

import json
import re
from collections.abc import Iterator

from ontology.formats.parsed import OWN, own_id
from ontology.graph import Axis, Taxonomy, Term
from ontology.tables import Writable

_OWN_PROPERTIES = ("axis", "hint", "parent", "solution")
_ESCAPES = str.maketrans(
    {
        "\\": r"\\",
        '"': r"\"",
        "!": r"\!",
        "{": r"\{",
        "}": r"\}",
        "\n": r"\n",
        "\r": r"\r",
        "\t": r"\t",
        "\f": r"\f",
    }
)
_SPACE_AT_AN_END = re.compile(r"\A | \Z")


def write_obo(out: Writable, taxonomy: Taxonomy) -> None:
    """Take a taxonomy, and write it to `out` with a namespace for each axis. Returns nothing."""
    out.write(f"format-version: 1.4\nidspace: PSE {OWN}\nontology: pse\n")
    for axis in taxonomy.values():
        about = json.dumps([axis.name, axis.kind, axis.question], ensure_ascii=False)
        out.write(_property("axis", about) + "\n")
    for axis in taxonomy.values():
        for term in axis.terms.values():
            clauses = "\n".join(_clauses(axis, term))
            out.write(f"\n[Term]\n{clauses}\n")
    for name in _OWN_PROPERTIES:
        out.write(f"\n[Typedef]\nid: PSE:{name}\nname: {name}\nis_metadata_tag: true\n")


def _clauses(axis: Axis, term: Term) -> Iterator[str]:
    yield f"id: {_identifier(axis, term.code)}"
    # A name has no quotation marks, so a parser would trim a plain space from it.
    yield "name: " + _SPACE_AT_AN_END.sub(r"\\W", _escaped(term.label))
    yield f"namespace: {own_id(axis.name)}"
    if term.definition:
        yield f'def: "{_escaped(term.definition)}" []'
    for synonym in term.synonyms:
        yield f'synonym: "{_escaped(synonym)}" EXACT []'
    if term.hint:
        yield _property("hint", term.hint)
    for solution in term.solutions:
        yield _property("solution", solution)
    yield from _parent_clauses(axis, term)
    if term.retired:
        yield "is_obsolete: true"
    if term.replaced_by:
        yield f"replaced_by: {_identifier(axis, term.replaced_by)}"


def _parent_clauses(axis: Axis, term: Term) -> Iterator[str]:
    """OBO forbids is_a to or from an obsolete term, so such a term's parents travel as properties."""
    allowed = [code for code in term.parents if not (term.retired or axis.terms[code].retired)]
    if len(allowed) < len(term.parents):
        for code in term.parents:
            yield _property("parent", _identifier(axis, code))
    for code in allowed:
        yield f"is_a: {_identifier(axis, code)}"


def _identifier(axis: Axis, code: str) -> str:
    return f"PSE:{own_id(axis.name, code)}"


def _property(name: str, text: str) -> str:
    return f'property_value: PSE:{name} "{_escaped(text)}" xsd:string'


def _escaped(text: str) -> str:
    return text.translate(_ESCAPES)
