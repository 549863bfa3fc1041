"""What an identifier is, and its kinds."""

from dataclasses import dataclass
from enum import StrEnum

from narrative.sentences import Span


class IdentifierKind(StrEnum):
    NAME = "name"
    PLACE = "place"
    DATE = "date"
    AGE = "age"
    CONTACT = "contact"
    NUMBER = "number"
    SELF = "yourself"


@dataclass(frozen=True)
class Identifier:
    kind: IdentifierKind
    span: Span
    text: str
