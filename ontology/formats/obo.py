"""Reading the OBO flat file format, versions 1.2 and 1.4.

This parser is our own because fastobo 0.14, and pronto 2.7 which builds on it, hold a file to the strict 1.4
grammar. Their errors do name the line, but they refuse much that older and hand-edited files have: a `def`
without its list of references, a synonym without a scope, `exact_synonym`, a tag of the author's own, a name
before the id, braces in a name, and a last line without a line break. Pronto also fails on a parent that is
in another ontology.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable

from ontology.formats.parsed import OWN, TITLES, FormatError, ParsedAxis, add_to_its_axis, own_id
from ontology.graph import Term

_Stanza = defaultdict[str, list[str]]  # The values of each tag.

_HEADING = re.compile(r"\[(?P<kind>\w+)\]\s*(?:!.*)?")
_CLAUSE = re.compile(r"(?P<tag>[\w-]+)\s*:\s*(?P<value>.*)")
_QUOTED = re.compile(r'"((?:\\.|[^\\"])*+)"')
# A comment or a list of modifiers ends a value. Other braces, as in chemical names, are text.
_PLAIN = re.compile(r"(?:\\.|(?!\s!|\s\{[\w:/.#-]+\s*=).)*+")
# The letter after a backslash, and the character that the two stand for.
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "f": "\f", "W": " "}
_SYNONYM_TAGS = ("synonym", "exact_synonym", "narrow_synonym", "broad_synonym", "related_synonym")
_TITLE_PROPERTIES = ("dc:title", "dcterms:title", "terms:title", *TITLES)
_LONGEST_VALUE_SHOWN = 80


def read_obo(text: str) -> list[ParsedAxis]:
    """Take an OBO file's text, and return its axes, of which a foreign file has one. Raises FormatError."""
    header, stanzas_by_line = _split_stanzas(text)
    term_stanzas = _joined_by_id(stanzas_by_line)
    axes = _axes(header)
    for stanza in term_stanzas:
        namespaces = [_plain(value) for value in stanza["namespace"]]
        former_ids = [_identifier(value) for value in stanza["alt_id"]]
        add_to_its_axis(_term(stanza), axes, namespaces, former_ids=former_ids)
    return list(axes.values())


def _split_stanzas(text: str) -> tuple[_Stanza, dict[int, _Stanza]]:
    """The header, and each term's stanza by the line on which it starts."""
    header: _Stanza = defaultdict(list)
    stanzas_by_line = {}
    current = header
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        line = line.lstrip().rstrip(" \t")
        if not line or line.startswith("!"):
            continue
        heading = _HEADING.fullmatch(line)
        if heading:
            current = defaultdict(list)
            if heading["kind"].lower() == "term":
                stanzas_by_line[number] = current
            continue
        clause = _CLAUSE.fullmatch(line)
        if not clause:
            raise FormatError(f"Line {number} of this OBO file is not of the form “tag: value”.")
        current[clause["tag"].lower()].append(clause["value"])
    return header, stanzas_by_line


def _joined_by_id(stanzas_by_line: dict[int, _Stanza]) -> list[_Stanza]:
    """Stanzas with one id describe one term."""
    joined: dict[str, _Stanza] = {}
    for number, stanza in stanzas_by_line.items():
        identifiers = [_identifier(value) for value in stanza["id"]]
        if len(identifiers) != 1 or not identifiers[0]:
            raise FormatError(f"The term at line {number} needs exactly one id.")
        whole = joined.setdefault(identifiers[0], defaultdict(list))
        for tag, values in stanza.items():
            whole[tag] += values
    return list(joined.values())


def _axes(header: _Stanza) -> dict[str, ParsedAxis]:
    properties = _properties(header)
    own_axes = [_own_axis(value) for value in properties["PSE:axis"]]
    if own_axes:
        return {own_id(axis.name): axis for axis in own_axes}
    names = [title for key in _TITLE_PROPERTIES for title in properties[key]]
    names += [_plain(value) for value in header["ontology"]]
    return {"": ParsedAxis(_first(names))}


def _own_axis(value: str) -> ParsedAxis:
    try:
        name, kind, question = map(str, json.loads(value))
    except (ValueError, TypeError, RecursionError):
        raise FormatError("A PSE:axis line of this OBO file is damaged.") from None
    return ParsedAxis(name, kind=kind, question=question, is_own=True)


def _term(stanza: _Stanza) -> Term:
    properties = _properties(stanza)
    # A clause of an intersection names either a parent, or a relation and then its object.
    intersected = [value for value in stanza["intersection_of"] if len(_identifier(value).split()) == 1]
    parents = properties["PSE:parent"] + stanza["is_a"] + intersected
    return Term(
        code=_identifier(stanza["id"][0]),
        label=_plain(_first(stanza["name"])),
        parents=tuple(_identifier(parent) for parent in parents),
        definition=_quoted(_first(stanza["def"])),
        synonyms=tuple(_quoted(value) for tag in _SYNONYM_TAGS for value in stanza[tag]),
        hint=_first(properties["PSE:hint"]),
        solutions=tuple(properties["PSE:solution"]),
        retired=any(_plain(value).lower() == "true" for value in stanza["is_obsolete"]),
        replaced_by=_identifier(_first(stanza["replaced_by"])),
    )


def _properties(stanza: _Stanza) -> _Stanza:
    properties: _Stanza = defaultdict(list)
    for clause in stanza["property_value"]:
        parts = clause.split(maxsplit=1)
        if len(parts) == 2:
            name, value = parts
            properties[name].append(_quoted(value))
    return properties


def _first(values: Iterable[str]) -> str:
    return next(iter(values), "")


def _identifier(value: str) -> str:
    identifier = _plain(value).partition("!")[0].strip()
    if re.match("PSE:.*/", identifier):
        return OWN + identifier.removeprefix("PSE:")
    return identifier


def _plain(value: str) -> str:
    found = _PLAIN.match(value)
    assert found  # The pattern also matches nothing.
    return _unescaped(found[0].rstrip(" \t"))


def _quoted(value: str) -> str:
    found = _QUOTED.match(value)
    if found:
        return _unescaped(found[1])
    if value.startswith('"'):
        raise FormatError(f"A quotation mark is not closed in this OBO file: {value[:_LONGEST_VALUE_SHOWN]}")
    return _plain(value)


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", _escaped_character, text)


def _escaped_character(escape: re.Match[str]) -> str:
    letter = escape[1]
    return _ESCAPES.get(letter, letter)
