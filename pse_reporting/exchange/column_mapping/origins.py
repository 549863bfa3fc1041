"""The cells that say where an event arose, and that list its typed references."""

from collections.abc import Iterable
from dataclasses import dataclass

from ontology.tables import Row
from ontology.tables.rows import YES
from ontology.text import fold, squash
from pse_reporting.events.models import CrossReference
from pse_reporting.exchange.column_mapping.cells import Cells
from pse_reporting.exchange.column_mapping.denials import says_no
from pse_reporting.exchange.column_mapping.mapping import PATH
from pse_reporting.exchange.column_mapping.places import Place, Places
from pse_reporting.exchange.spreadsheets.columns import AROSE_IN_ORGANISATION, AROSE_ON_UNIT, TYPED_REFERENCES
from pse_reporting.limits import CROSS_REFERENCES_AN_EVENT, NAME_LENGTH

_NOT_REFERENCES = (
    "Give each as in “complaint: C-17”, with “;” between them. "
    f"The types are {', '.join(CrossReference.Type.values)}."
)


@dataclass(frozen=True)
class Elsewhere:
    """Where an event arose, if not where it was found. Without a place, it is another organisation."""

    place: Place | None = None
    organisation: str = ""


@dataclass(frozen=True)
class TypedReference:
    type: str
    reference: str


class Origins:
    """An event may have arisen on any site's unit, but a new unit must be within the importer's reach."""

    def __init__(self, cells: Cells, within_reach: Places) -> None:
        self._cells = cells
        self._within_reach = within_reach
        self._everywhere = Places()

    def of(self, row: Row) -> Elsewhere | None:
        on_a_unit = self._cells.parsed(row, AROSE_ON_UNIT, self._parse_unit)
        outside = self._cells.parsed(row, AROSE_IN_ORGANISATION, _parse_organisation)
        if on_a_unit and outside:
            message = "It cannot also have arisen on one of our units. Empty one of the two cells."
            self._cells.note_problem(row, AROSE_IN_ORGANISATION, message)
        return on_a_unit or outside

    def _parse_unit(self, text: str) -> Elsewhere | None:
        if says_no(text):
            return None
        site, _path, unit = text.rpartition(PATH)
        place = self._everywhere.locate(site, unit)
        if self._everywhere.count_new([place]):
            place = self._within_reach.locate(site, unit)
        return Elsewhere(place)


def _parse_organisation(text: str) -> Elsewhere | None:
    if says_no(text):
        return None
    if len(text) > NAME_LENGTH:
        raise ValueError(f"Give a name of at most {NAME_LENGTH} characters, or “yes”.")
    return Elsewhere(organisation="" if squash(text) in YES else text)


def references_in(row: Row, cells: Cells) -> tuple[TypedReference, ...]:
    return cells.parsed(row, TYPED_REFERENCES, _parse_references) or ()


def each_once(references: Iterable[TypedReference]) -> tuple[TypedReference, ...]:
    by_key: dict[tuple[str, str], TypedReference] = {}
    for typed in references:
        by_key.setdefault((typed.type, fold(typed.reference)), typed)
    return tuple(by_key.values())


def _parse_references(text: str) -> tuple[TypedReference, ...]:
    references = each_once(_parse_reference(item) for item in text.split(";") if item.strip())
    if len(references) > CROSS_REFERENCES_AN_EVENT:
        raise ValueError(f"An event can have at most {CROSS_REFERENCES_AN_EVENT} references.")
    return references


def _parse_reference(item: str) -> TypedReference:
    before_colon, _colon, after_colon = item.partition(":")
    typed = TypedReference(squash(before_colon), after_colon.strip())
    if typed.type not in CrossReference.Type.values or not typed.reference:
        raise ValueError(_NOT_REFERENCES)
    if len(typed.reference) > NAME_LENGTH:
        raise ValueError(f"Give references of at most {NAME_LENGTH} characters.")
    return typed
