"""Which column of a file is which, and what its values mean here."""

import json
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any

from ontology import Taxonomy
from ontology.crosswalks import SYSTEMS
from ontology.graph import MAX_CODE_LENGTH
from ontology.tables import Problem, TableError, refusal
from ontology.text import squash
from pse_reporting.exchange.spreadsheets.columns import FIELDS, known_columns
from pse_reporting.exchange.spreadsheets.dates import DateOrder

KEEP, IGNORE = "keep", "ignore"
AXIS, UNDER = "axis:", "under:"  # a category, and a sub-category, of the axis named after the colon
PATH = " > "


@dataclass
class Mapping:
    columns: dict[str, str]  # heading -> a field, KEEP, IGNORE, or an axis after AXIS or UNDER
    values: dict[str, dict[str, str]] = field(
        default_factory=dict
    )  # role -> text in the file -> what it means
    growing: list[str] = field(default_factory=list)  # axes on which an unknown category becomes a new term
    date_order: str = ""
    dates_only: bool = False  # the times in the date columns mean nothing
    source: str = ""  # the kind of export, if it was recognised

    def heading_of(self, role: str) -> str:
        return next((heading for heading, own in self.columns.items() if own == role), "")

    def headings_read(self) -> list[str]:
        return [heading for heading, role in self.columns.items() if role != IGNORE]

    def axes(self) -> list[str]:
        return list(
            dict.fromkeys(role.removeprefix(AXIS) for role in self.columns.values() if role.startswith(AXIS))
        )

    def fitted_to(self, headings: list[str]) -> "Mapping":
        """For a file whose headings may differ in case, spacing or number."""
        roles = {squash(heading): role for heading, role in self.columns.items()}
        present = set(map(squash, headings))
        if lost := [
            h for h, role in self.columns.items() if role not in (KEEP, IGNORE) and squash(h) not in present
        ]:
            raise refusal(f"The mapping expects a column headed “{lost[0]}”, and the file has none.")
        return replace(self, columns={heading: roles.get(squash(heading), KEEP) for heading in headings})

    def check(self, taxonomy: Taxonomy) -> None:
        roles = list(self.columns.values())
        for heading, role in self.columns.items():
            axis = role.removeprefix(AXIS).removeprefix(UNDER)
            if role not in (*FIELDS, KEEP, IGNORE) and (
                axis == role or not (axis in taxonomy or axis in self.growing)
            ):
                raise refusal(f"“{heading}” is mapped to “{role}”, which is neither a field nor an axis.")
            if role.startswith(UNDER) and AXIS + axis not in roles:
                raise refusal(f"“{heading}” is a sub-category, but no column is its category.")
            if role not in (KEEP, IGNORE) and not role.startswith(AXIS) and roles.count(role) > 1:
                raise refusal(f"More than one column is mapped to “{role}”.")
        if "narrative" not in roles:
            raise refusal("No column is headed “narrative”, or mapped to it.")
        if any(
            squash(name) in ("", "id", "narrative", "occurredon") or len(name) > MAX_CODE_LENGTH
            for name in self.growing
        ):
            raise refusal("A new axis takes its column's heading as its name, and this one will not do.")

    @classmethod
    def from_json(cls, data: bytes) -> "Mapping":
        try:
            mapping = cls(**json.loads(data))
            texts = [
                *mapping.columns.values(),
                *mapping.growing,
                *(v for own in mapping.values.values() for v in own.values()),
            ]
            if all(isinstance(text, str) for text in texts) and mapping.date_order in ("", *DateOrder):
                return mapping
        except (ValueError, TypeError, AttributeError, RecursionError):
            pass
        raise refusal("That is not a mapping file. Download one from an import's page.")


@dataclass(frozen=True)
class _Export:
    name: str
    telltales: tuple[str, ...]  # headings, all of which it has
    columns: dict[str, str]
    options: dict[str, Any] = field(default_factory=dict)


_DATIX_COLUMNS = {
    "Datix ID": "id",
    "Category": AXIS + "Category",
    "Sub Category": UNDER + "Category",
    "Actual Harm": "harm",
    "Degree of harm": "harm",
    "Severity": "harm",
    "Location (Exact)": "unit",
    "Action Taken (at the time of the incident)": "immediate_action",
    "Summary of Actions Taken (Investigation)": "later_actions",
    "Action taken (Investigation)": "later_actions",
}
_EXPORTS = (
    _Export("Datix", ("Datix ID",), _DATIX_COLUMNS),
    _Export("Datix", ("Category", "Sub Category", "Location (Exact)"), _DATIX_COLUMNS),
    _Export(
        "FDA MAUDE",
        ("Report Number", "Event Text"),
        {
            "Report Number": "id",
            "Event Text": "narrative",
            "Date Received": "filed_on",
            "Event Type": "harm",
            "Device Problem": AXIS + "Device problem",
            "Patient Problem": AXIS + "Patient problem",
        },
        {
            # "Injury" does not say how severe, and software must not decide.
            "values": {
                "harm": {"Injury": "unknown", "Malfunction": "", "Other": "", "No answer provided": ""}
            },
            "date_order": DateOrder.MONTH_FIRST.value,
            "dates_only": True,
        },
    ),
    _Export(
        "NASA ASRS",
        ("ACN", "Narrative"),
        {"ACN": "id", "Anomaly": AXIS + "Anomaly", "Result": AXIS + "Result"},
    ),
)


def familiar_headings(taxonomy: Taxonomy) -> set[str]:
    known = [text for name, aliases in known_columns(taxonomy).items() for text in (name, *aliases)]
    return set(map(squash, [*known, *(heading for export in _EXPORTS for heading in export.columns)]))


def propose_mapping(headings: list[str], taxonomy: Taxonomy) -> Mapping:
    present, axes = set(map(squash, headings)), {squash(name): name for name in taxonomy}
    export = next((e for e in _EXPORTS if present.issuperset(map(squash, e.telltales))), _Export("", (), {}))
    # The first guess that fits a heading wins, and a field goes to one column only.
    guesses = [(squash(heading), role) for heading, role in export.columns.items()]
    guesses += [(key, AXIS + name) for key, name in axes.items()]
    guesses += [(squash(prefix + name), name) for name in FIELDS for prefix in ("event_", "")]
    guesses += [(squash(alias), name) for name, aliases in FIELDS.items() for alias in aliases]
    guesses += [
        (squash(name), IGNORE) for name in SYSTEMS.values() if present & axes.keys()
    ]  # derived on export
    roles: dict[str, str] = {}
    for key, role in guesses:
        for prefix in (AXIS, UNDER):
            role = (
                prefix + axes.get(squash(name := role.removeprefix(prefix)), name)
                if role.startswith(prefix)
                else role
            )
        if key in present and key not in roles and (role == IGNORE or role not in roles.values()):
            roles[key] = role
    mapping = Mapping({heading: roles.get(squash(heading), KEEP) for heading in headings}, source=export.name)
    return replace(mapping, growing=mapping.axes() if export.name else [], **export.options)


def refuse_near_misses(mapping: Mapping, taxonomy: Taxonomy, header_row: int) -> None:
    """With nobody to confirm a proposal, a mistyped heading must not pass as a column to keep."""
    roles = {role.removeprefix(AXIS) for role in mapping.columns.values()}
    absent = {squash(name): name for name in [*FIELDS, *taxonomy] if name not in roles}
    problems = [
        Problem(header_row, heading, f"If this means “{absent[near]}”, spell it so. If not, rename it.")
        for heading, role in mapping.columns.items()
        if role == KEEP and not mapping.source
        for near in get_close_matches(squash(heading), absent, 1, 0.9)
    ]
    if "id" not in roles:
        problems.append(
            Problem(header_row, "", "No column is headed “id”. Add one, or map the file in the browser.")
        )
    if problems:
        raise TableError(problems)
