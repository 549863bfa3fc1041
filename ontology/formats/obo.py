"""The OBO flat file format, versions 1.2 and 1.4."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator

from ontology.formats.parsed import OWN, TITLES, Draft, FormatError, own_id, place
from ontology.graph import Axis, Taxonomy, Term
from ontology.tables import Writable

Stanza = defaultdict[str, list[str]]

_HEADING = re.compile(r"\[(\w+)\]\s*(?:!.*)?")
_CLAUSE = re.compile(r"([\w-]+)\s*:\s*(.*)")
_QUOTED = re.compile(r'"((?:\\.|[^\\"])*+)"')
# A comment or a list of modifiers ends a value. Other braces, as in chemical names, are text.
_PLAIN = re.compile(r"(?:\\.|(?!\s!|\s\{[\w:/.#-]+\s*=).)*+")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "W": " "}
_ESCAPED = {ord(c): f"\\{c}" for c in '\\"!{}'} | {ord(c): f"\\{k}" for k, c in _ESCAPES.items() if c != " "}
_SYNONYMS = ("synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym")


def read_obo(text: str) -> list[Draft]:
    header, stanzas = _stanzas(text)
    about = _properties(header)
    axes = dict(map(_axis, about["PSE:axis"]))
    names = [name for key in ("dc:title", "dcterms:title", "terms:title", *TITLES) for name in about[key]]
    names += map(_plain, header["ontology"])
    drafts = axes or {"": Draft(names[0] if names else "")}
    for stanza in stanzas:
        place(_term(stanza), drafts, [_plain(value) for value in stanza["namespace"]])
    return list(drafts.values())


def _stanzas(text: str) -> tuple[Stanza, list[Stanza]]:
    """The header, and a stanza for each term. Stanzas with one id describe one term."""
    header: Stanza = defaultdict(list)
    current, found = header, []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        line = line.lstrip().rstrip(" \t")
        if heading := _HEADING.fullmatch(line):
            current = defaultdict(list)
            if heading[1].lower() == "term":
                found.append((number, current))
        elif clause := _CLAUSE.fullmatch(line):
            current[clause[1].lower()].append(clause[2])
        elif line and not line.startswith("!"):
            raise FormatError(f"Line {number} of this OBO file is not of the form “tag: value”.")
    terms: dict[str, Stanza] = defaultdict(lambda: defaultdict(list))
    for number, stanza in found:
        if len(stanza["id"]) != 1 or not (identifier := _id(stanza["id"][0])):
            raise FormatError(f"The term at line {number} needs exactly one id.")
        for tag, values in stanza.items():
            terms[identifier][tag] += values
    return header, list(terms.values())


def _axis(value: str) -> tuple[str, Draft]:
    try:
        name, kind, question = map(str, json.loads(value))
    except (ValueError, TypeError, RecursionError):
        raise FormatError("A PSE:axis line of this OBO file is damaged.") from None
    return own_id(name), Draft(name, kind=kind, question=question, own=True)


def _term(stanza: Stanza) -> Term:
    extra = _properties(stanza)
    return Term(
        code=_id(stanza["id"][0]),
        label=next(map(_plain, stanza["name"]), ""),
        parents=tuple(map(_id, extra["PSE:parent"] + stanza["is_a"])),
        definition=next(map(_quoted, stanza["def"]), ""),
        synonyms=tuple(_quoted(value) for tag in _SYNONYMS for value in stanza[tag]),
        hint=next(iter(extra["PSE:hint"]), ""),
        solutions=tuple(extra["PSE:solution"]),
        retired=any(_plain(value).lower() == "true" for value in stanza["is_obsolete"]),
        replaced_by=next(map(_id, stanza["replaced_by"]), ""),
    )


def _properties(stanza: Stanza) -> Stanza:
    found: Stanza = defaultdict(list)
    for clause in stanza["property_value"]:
        if len(parts := clause.split(maxsplit=1)) == 2:
            found[parts[0]].append(_quoted(parts[1]))
    return found


def _id(value: str) -> str:
    identifier = _plain(value).partition("!")[0].strip()
    return OWN + identifier.removeprefix("PSE:") if re.match("PSE:.*/", identifier) else identifier


def _plain(value: str) -> str:
    found = _PLAIN.match(value)
    return _unescape(found[0].rstrip(" \t")) if found else ""


def _quoted(value: str) -> str:
    if found := _QUOTED.match(value):
        return _unescape(found[1])
    if value.startswith('"'):
        raise FormatError(f"A quotation mark is not closed in this OBO file: {value[:80]}")
    return _plain(value)


def _unescape(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text)


def write_obo(out: Writable, taxonomy: Taxonomy) -> None:
    out.write(f"format-version: 1.4\nidspace: PSE {OWN}\nontology: pse\n")
    for axis in taxonomy.values():
        about = json.dumps([axis.name, axis.kind, axis.question], ensure_ascii=False)
        out.write(_property("axis", about) + "\n")
    for axis in taxonomy.values():
        for term in axis.terms.values():
            out.write("\n[Term]\n" + "\n".join(_clauses(axis, term)) + "\n")
    for name in ("axis", "hint", "parent", "solution"):
        out.write(f"\n[Typedef]\nid: PSE:{name}\nname: {name}\nis_metadata_tag: true\n")


def _clauses(axis: Axis, term: Term) -> Iterator[str]:
    def identifier(code: str) -> str:
        return f"PSE:{own_id(axis.name, code)}"

    yield f"id: {identifier(term.code)}"
    yield "name: " + re.sub(r"\A | \Z", r"\\W", term.label.translate(_ESCAPED))
    yield f"namespace: {own_id(axis.name)}"
    if term.definition:
        yield f'def: "{term.definition.translate(_ESCAPED)}" []'
    yield from (f'synonym: "{synonym.translate(_ESCAPED)}" EXACT []' for synonym in term.synonyms)
    if term.hint:
        yield _property("hint", term.hint)
    yield from (_property("solution", solution) for solution in term.solutions)
    # OBO forbids is_a to or from an obsolete term, so such a term's parents travel as properties.
    allowed = [code for code in term.parents if not (term.retired or axis.terms[code].retired)]
    if len(allowed) < len(term.parents):
        yield from (_property("parent", identifier(code)) for code in term.parents)
    yield from (f"is_a: {identifier(code)}" for code in allowed)
    if term.retired:
        yield "is_obsolete: true"
    if term.replaced_by:
        yield f"replaced_by: {identifier(term.replaced_by)}"


def _property(name: str, text: str) -> str:
    return f'property_value: PSE:{name} "{text.translate(_ESCAPED)}" xsd:string'
