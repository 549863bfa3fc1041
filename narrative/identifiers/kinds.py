"""What an identifier is, and its kinds."""

from dataclasses import dataclass
from enum import StrEnum

from narrative.sentences import Span


class IdentifierKind(StrEnum):
    """How words could identify someone. The value is what stands in for them once they are replaced."""

    NAME = "name"
    PLACE = "place"
    DATE = "date"
    AGE = "age"
    CONTACT = "contact"
    NUMBER = "number"
    SELF = "yourself"


@dataclass(frozen=True)
class Identifier:
    """Words that could identify someone: their `kind`, their `span` in characters, and their `text`."""

    kind: IdentifierKind
    span: Span
    text: str


Candidate = tuple[IdentifierKind, Span]  # What one rule found, before overlaps are joined.
