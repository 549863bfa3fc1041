"""XML without its document type, so that the RDF parser never meets an entity."""

import re
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from ontology.formats.parsed import MAX_NESTING, FormatError

MAX_ENTITIES = 200
MAX_ENTITY_LENGTH = 2_000
MAX_GROWTH = 10


def plain_rdf_xml(text: str) -> str:
    parts: list[str] = []
    lengths = dict.fromkeys(("amp", "lt", "gt", "quot", "apos"), 1)
    room = MAX_GROWTH * len(text) + 100_000
    depth = 0

    def declare(name: str, is_parameter: bool, value: str | None, *_: object) -> None:
        nonlocal room
        if value is None or is_parameter:
            refuse(name)
            return
        # Sizes are worked out before anything expands, so an entity may use only earlier ones.
        inner = re.findall(r"&([^#;&][^;&]*);", value)
        lengths[name] = len(value) + sum(lengths.get(other, MAX_ENTITY_LENGTH) for other in inner)
        room -= lengths[name] * text.count(f"&{name};")
        if lengths[name] > MAX_ENTITY_LENGTH or len(lengths) > MAX_ENTITIES or room < 0:
            raise FormatError("This XML file's entities expand too far. Save it without entities.")

    def refuse(name: str, *_: object) -> None:
        raise FormatError(
            f"The XML entity “{name}” is not plain text in this file. Save it without entities."
        )

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if not depth and name.rpartition(":")[2] != "RDF":
            raise FormatError("This XML file is not RDF/XML. Save the ontology as RDF/XML or Turtle.")
        depth += 1
        if depth > MAX_NESTING:
            raise FormatError("This XML file is nested too deeply.")
        parts.append(f"<{name}{''.join(f' {key}={quoteattr(value)}' for key, value in attributes.items())}>")

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        parts.append(f"</{name}>")

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.specified_attributes = True  # a default would be copied into every element
    parser.EntityDeclHandler = declare
    parser.SkippedEntityHandler = refuse
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = lambda data: parts.append(escape(data))
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise FormatError(f"This XML file is damaged: {error}.") from None
    return "".join(parts)
