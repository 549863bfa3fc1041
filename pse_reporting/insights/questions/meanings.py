"""What the words of a question can mean: a value that events have, or a part in its grammar."""

from dataclasses import dataclass
from enum import Enum, auto

from narrative.sentences import Span
from pse_reporting.taxonomy.models import Term


class Field(Enum):
    TERM = auto()
    MENTION = auto()
    UNIT = auto()
    SITE = auto()  # Its members are the site's units.
    HARM = auto()
    KIND = auto()
    AFFECTED = auto()
    STATUS = auto()
    WEEKDAY = auto()


@dataclass(frozen=True)
class Value:
    """An event has it if its `field` holds one of the `members`, which are ids, choices or usual names."""

    field: Field
    members: frozenset[int | str]
    term: Term | None = None
    note: str = ""  # What is assumed in reading the words so. "{words}" stands for them.

    @classmethod
    def of(cls, field: Field, *members: int | str, note: str = "") -> "Value":
        return cls(field, frozenset(members), note=note)


class Role(Enum):
    FILLER = auto()
    VERB = auto()  # It ends what a share is a share of.
    EVENTS = auto()  # Such as "incidents".
    PLACE = auto()  # Such as "ward", after a ward's name.
    PATIENTS = auto()
    OWN_UNITS = auto()
    IN = auto()
    WITH = auto()
    AND = auto()
    OR = auto()
    COMMA = auto()
    BOTH = auto()
    NOT = auto()
    REPORTED = auto()
    HAPPENED = auto()
    GAP = auto()  # A date was here, or the words that ask.
    UNKNOWN = auto()


Meaning = Value | Role


@dataclass(frozen=True)
class Piece:
    """Some words of a question, and all that they can mean, the likeliest first."""

    words: str
    span: Span
    meanings: tuple[Meaning, ...]
    note: str = ""

    @property
    def role(self) -> Role | None:
        meaning = self.meanings[0]
        return meaning if isinstance(meaning, Role) else None

    @property
    def values(self) -> list[Value]:
        return [meaning for meaning in self.meanings if isinstance(meaning, Value)]
