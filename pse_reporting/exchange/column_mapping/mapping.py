"""Which column of a file is which, and what its values mean here."""

import json
from dataclasses import dataclass, field, replace

from ontology import Taxonomy
from ontology.graph import MAX_CODE_LENGTH
from ontology.tables import refusal
from ontology.text import fold, squash
from pse_reporting.exchange.spreadsheets.columns import FIELDS
from pse_reporting.exchange.spreadsheets.dates import DateOrder
from pse_reporting.taxonomy.publishing import RESERVED_AXIS_NAMES

# A column's role is the name of a field, or one of these.
KEEP = "keep"  # It is stored as text.
IGNORE = "ignore"
AXIS = "axis:"  # It holds categories of the axis that is named after the colon.
UNDER = "under:"  # It holds their sub-categories.

PATH = " > "  # This stands between a category and its sub-category, or between a site and its unit.

_FIELDS_OF_IDS = ("id", "duplicate_of", "patient_reference")


@dataclass
class Mapping:
    columns: dict[str, str]  # The role of each heading.
    # For each role, what a text in the file means here.
    values: dict[str, dict[str, str]] = field(default_factory=dict)
    growing: list[str] = field(default_factory=list)  # On these axes an unknown category becomes a new term.
    date_order: str = ""
    dates_only: bool = False  # The times in the date columns mean nothing.
    source: str = ""  # The system that exported the file, if it was recognised.

    @classmethod
    def from_json(cls, data: bytes) -> "Mapping":
        try:
            mapping = cls(**json.loads(data))
            if mapping._is_well_formed():
                return mapping
        except (ValueError, TypeError, AttributeError, RecursionError):
            pass
        raise refusal("That is not a mapping file. Download one from an import's page.")

    def headings_of(self, role: str) -> list[str]:
        return [heading for heading in self.columns if self.columns[heading] == role]

    def heading_of(self, role: str) -> str:
        """The first heading with this role, or "" if there is none."""
        headings = self.headings_of(role)
        return headings[0] if headings else ""

    def headings_read(self) -> list[str]:
        return [heading for heading, role in self.columns.items() if role != IGNORE]

    def headings_of_ids(self) -> list[str]:
        return [heading for heading, role in self.columns.items() if role in _FIELDS_OF_IDS]

    def axes(self) -> list[str]:
        axes = [role.removeprefix(AXIS) for role in self.columns.values() if role.startswith(AXIS)]
        return list(dict.fromkeys(axes))

    def folded_meanings(self, role: str) -> dict[str, str]:
        """What the role's texts mean, by their folded form."""
        return {fold(text): meant for text, meant in self.values.get(role, {}).items()}

    def set_meaning(self, role: str, text: str, meant: str) -> None:
        """It takes the place of any meaning of the same text in another letter case."""
        meanings = self.values.setdefault(role, {})
        for spelling in list(meanings):
            if fold(spelling) == fold(text):
                del meanings[spelling]
        meanings[text] = meant

    def fitted_to(self, headings: list[str]) -> "Mapping":
        """This mapping for a file whose headings may differ in case, spacing or number."""
        present = {squash(heading) for heading in headings}
        for heading, role in self.columns.items():
            if role not in (KEEP, IGNORE) and squash(heading) not in present:
                raise refusal(f"The mapping expects a column headed “{heading}”, and the file has none.")
        roles = {squash(heading): role for heading, role in self.columns.items()}
        columns = {heading: roles.get(squash(heading), KEEP) for heading in headings}
        return replace(self, columns=columns)

    def check(self, taxonomy: Taxonomy) -> None:
        """Raise TableError unless a file can be read by this mapping."""
        for heading, role in self.columns.items():
            if role not in (KEEP, IGNORE):
                self._check_role(heading, role, taxonomy)
        if not self.headings_of("narrative"):
            raise refusal("No column is headed “narrative”, or mapped to it.")
        for axis in self.growing:
            if squash(axis) in {"", *RESERVED_AXIS_NAMES} or len(axis) > MAX_CODE_LENGTH:
                raise refusal("A new axis takes its column's heading as its name, and this one will not do.")

    def _check_role(self, heading: str, role: str, taxonomy: Taxonomy) -> None:
        axis = role.removeprefix(AXIS).removeprefix(UNDER)
        is_category = role.startswith((AXIS, UNDER)) and (axis in taxonomy or axis in self.growing)
        if role not in FIELDS and not is_category:
            raise refusal(f"“{heading}” is mapped to “{role}”, which is neither a field nor an axis.")
        if role.startswith(UNDER) and not self.headings_of(AXIS + axis):
            raise refusal(f"“{heading}” is a sub-category, but no column is its category.")
        if not role.startswith(AXIS) and len(self.headings_of(role)) > 1:
            raise refusal(f"More than one column is mapped to “{role}”.")

    def _is_well_formed(self) -> bool:
        texts = [*self.columns.values(), *self.growing]
        for meanings in self.values.values():
            texts += meanings.values()
        return all(isinstance(text, str) for text in texts) and self.date_order in ("", *DateOrder)
