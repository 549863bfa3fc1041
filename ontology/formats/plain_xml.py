"""Rewriting XML without its document type, so that the RDF parser never meets an entity."""

import re
from typing import NoReturn
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from ontology.formats.parsed import MAX_NESTING, FormatError, OtherFormatError

MAX_ENTITIES = 200
MAX_ENTITY_LENGTH = 2_000
MAX_GROWTH = 10

_ROOM_FOR_ANY_FILE = 100_000
_BUILT_IN_ENTITIES = ("amp", "lt", "gt", "quot", "apos")
_ENTITY_REFERENCE = re.compile(r"&([^#;&][^;&]*);")


def plain_rdf_xml(text: str) -> str:
    """Take RDF/XML, and return it with its entities expanded. Raises FormatError if that is not safe."""
    budget = _EntityBudget(text)
    copy = _Copy()
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.specified_attributes = True  # A default would be copied into every element.
    parser.EntityDeclHandler = budget.declare
    parser.SkippedEntityHandler = _refuse_entity
    parser.StartElementHandler = copy.start_element
    parser.EndElementHandler = copy.end_element
    parser.CharacterDataHandler = copy.add_text
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise FormatError(f"This XML file is damaged: {error}.") from None
    return "".join(copy.parts)


class _EntityBudget:
    """Works out how far each entity would expand, before anything does."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._lengths = dict.fromkeys(_BUILT_IN_ENTITIES, 1)
        self._room = MAX_GROWTH * len(text) + _ROOM_FOR_ANY_FILE

    def declare(self, name: str, is_parameter: bool, value: str | None, *_details: object) -> None:
        if value is None or is_parameter:
            _refuse_entity(name)
        length = len(value)
        for inner_name in _ENTITY_REFERENCE.findall(value):
            # One that is not declared yet counts as too long, so an entity may use only earlier ones.
            length += self._lengths.get(inner_name, MAX_ENTITY_LENGTH)
        self._lengths[name] = length
        self._room -= length * self._text.count(f"&{name};")
        if length > MAX_ENTITY_LENGTH or len(self._lengths) > MAX_ENTITIES or self._room < 0:
            raise FormatError("This XML file's entities expand too far. Save it without entities.")


class _Copy:
    """Writes out again the elements and the text that the parser meets."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self._depth = 0

    def start_element(self, name: str, attributes: dict[str, str]) -> None:
        is_root = self._depth == 0
        if is_root and name.rpartition(":")[2] != "RDF":
            raise OtherFormatError("This XML file is not RDF/XML.")
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise FormatError("This XML file is nested too deeply.")
        written_attributes = "".join(f" {key}={quoteattr(value)}" for key, value in attributes.items())
        self.parts.append(f"<{name}{written_attributes}>")

    def end_element(self, name: str) -> None:
        self._depth -= 1
        self.parts.append(f"</{name}>")

    def add_text(self, text: str) -> None:
        self.parts.append(escape(text))


def _refuse_entity(name: str, *_details: object) -> NoReturn:
    raise FormatError(f"The XML entity “{name}” is not plain text in this file. Save it without entities.")
