"""One event of a file, as it was parsed."""

from collections import abc
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ontology import Tags
from ontology.tables import Row
from pse_reporting.events.models import Kind, Person
from pse_reporting.exchange.column_mapping.answers import AnswerCells
from pse_reporting.exchange.column_mapping.origins import Elsewhere, TypedReference
from pse_reporting.exchange.column_mapping.places import Place

TEXT_FIELDS = ("narrative", "immediate_action", "prevention", "later_actions", "lesson")


@dataclass(frozen=True)
class OwnFacts:
    """How an exported event differs from what it would be without its linked reports."""

    harm: str | None = None
    linked_terms: tuple[str, ...] = ()
    removed_linked_terms: tuple[str, ...] = ()


class Loss(NamedTuple):
    """A cell whose value the event will not have, except as kept text."""

    row: Row
    heading: str


@dataclass(frozen=True)
class PastReport:
    row: Row  # The first, if several were joined.
    reference: str
    place: Place | None
    fields: abc.Mapping[str, Any]  # These are fields of `Report`.
    tags: Tags
    handling: abc.Mapping[str, Any] = field(default_factory=dict)  # These are fields of `Event`.
    states_status: bool = False  # Otherwise it is closed only because imported events are.
    reporter: str = ""
    duplicate_of: str = ""
    is_spilled: bool = False  # Its row has only text, which ran on from that of `duplicate_of`.
    answers: AnswerCells = field(default_factory=dict)
    kept_from: tuple[str, ...] = ()  # These are usernames.
    hides_exclusions: bool = False
    own_facts: OwnFacts = OwnFacts()
    people: tuple[Person, ...] = ()  # They are not saved yet.
    arose: Elsewhere | None = None
    typed_references: tuple[TypedReference, ...] = ()
    row_count: int = 1
    losses: tuple[Loss, ...] = ()
    translations: tuple[tuple[str, str], ...] = ()  # Its harm and unit, with what the mapping made of them.
    has_meaning_at_another_site: bool = False  # That meaning of its unit's name was not used.

    @property
    def is_good_care(self) -> bool:
        return self.fields.get("kind") == Kind.GOOD_CARE


def name_of_row(row: Row) -> str:
    return f"row {row.number} of “{row.sheet}”" if row.sheet else f"row {row.number}"
