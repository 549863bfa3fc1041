"""Proposing a mapping from a file's headings, and recognising the exports of other systems."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field

from ontology import Taxonomy
from ontology.crosswalks import SYSTEMS
from ontology.tables import Problem, TableError
from ontology.tables.grids import misspelt_headings
from ontology.text import squash
from pse_reporting.exchange.column_mapping.mapping import AXIS, IGNORE, KEEP, UNDER, Mapping
from pse_reporting.exchange.spreadsheets.columns import FIELD_PREFIX, FIELDS, known_columns, labels_heading
from pse_reporting.exchange.spreadsheets.dates import DateOrder


@dataclass(frozen=True)
class _Source:
    """A system whose exports are recognised. Its other fields are those of a mapping."""

    name: str
    telltales: tuple[str, ...]  # An export of it has all of these headings.
    columns: dict[str, str]
    values: dict[str, dict[str, str]] = field(default_factory=dict)
    date_order: str = ""
    dates_only: bool = False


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
_SOURCES = (
    _Source(name="Datix", telltales=("Datix ID",), columns=_DATIX_COLUMNS),
    _Source(name="Datix", telltales=("Category", "Sub Category", "Location (Exact)"), columns=_DATIX_COLUMNS),
    _Source(
        name="FDA MAUDE",
        telltales=("Report Number", "Event Text"),
        columns={
            "Report Number": "id",
            "Event Text": "narrative",
            "Date Received": "filed_on",
            "Event Type": "harm",
            "Device Problem": AXIS + "Device problem",
            "Patient Problem": AXIS + "Patient problem",
        },
        # "Injury" does not say how severe, and software must not decide.
        values={"harm": {"Injury": "unknown", "Malfunction": "", "Other": "", "No answer provided": ""}},
        date_order=DateOrder.MONTH_FIRST.value,
        dates_only=True,
    ),
    _Source(
        name="NASA ASRS",
        telltales=("ACN", "Narrative"),
        columns={"ACN": "id", "Anomaly": AXIS + "Anomaly", "Result": AXIS + "Result"},
    ),
)
_UNRECOGNISED = _Source(name="", telltales=(), columns={})


def familiar_headings(taxonomy: Taxonomy) -> set[str]:
    """Every heading for which a role would be proposed, squashed."""
    headings: list[str] = []
    for name, aliases in known_columns(taxonomy).items():
        headings += [name, *aliases]
    for source in _SOURCES:
        headings += source.columns
    return {squash(heading) for heading in headings}


def propose_mapping(headings: list[str], taxonomy: Taxonomy) -> Mapping:
    present = {squash(heading) for heading in headings}
    source = _recognise(present)
    # The first guess that fits a heading wins, and a role goes to one column only.
    roles: dict[str, str] = {}
    for heading, role in _guesses(source, taxonomy, present):
        spelling = squash(heading)
        is_free = role == IGNORE or role not in roles.values()
        if spelling in present and spelling not in roles and is_free:
            roles[spelling] = role

    mapping = Mapping(
        columns={heading: roles.get(squash(heading), KEEP) for heading in headings},
        values=deepcopy(source.values),
        date_order=source.date_order,
        dates_only=source.dates_only,
        source=source.name,
    )
    if source is not _UNRECOGNISED:
        mapping.growing = mapping.axes()
    return mapping


def refuse_near_misses(mapping: Mapping, taxonomy: Taxonomy, header_row: int) -> None:
    """With nobody to confirm a proposal, a mistyped heading must not pass as a column to keep."""
    mapped = {role.removeprefix(AXIS) for role in mapping.columns.values()}
    problems = []
    if not mapping.source:
        absent = [name for name in [*FIELDS, *taxonomy] if name not in mapped]
        problems += misspelt_headings(mapping.headings_of(KEEP), absent, header_row)
    if "id" not in mapped:
        message = "No column is headed “id”. Add one, or map the file in the browser."
        problems.append(Problem(header_row, "", message))
    if problems:
        raise TableError(problems)


def _recognise(present: set[str]) -> _Source:
    for source in _SOURCES:
        if all(squash(heading) in present for heading in source.telltales):
            return source
    return _UNRECOGNISED


def _guesses(source: _Source, taxonomy: Taxonomy, present: set[str]) -> Iterator[tuple[str, str]]:
    """Headings with the role that each would have, the surest first."""
    axes = {squash(name): name for name in taxonomy}
    for heading, role in source.columns.items():
        yield heading, _with_stored_spelling(role, axes)
    for name in axes.values():
        yield name, AXIS + name
    for name in FIELDS:
        yield FIELD_PREFIX + name, name
        yield name, name
    for name, aliases in FIELDS.items():
        for alias in aliases:
            yield alias, name
    # Our own export works these columns out from its terms, so beside those they say nothing new.
    if not present.isdisjoint(axes):
        for name in SYSTEMS.values():
            yield name, IGNORE
    for name in axes.values():
        yield labels_heading(name), IGNORE if squash(name) in present else AXIS + name


def _with_stored_spelling(role: str, axes: dict[str, str]) -> str:
    for prefix in (AXIS, UNDER):
        if role.startswith(prefix):
            name = role.removeprefix(prefix)
            return prefix + axes.get(squash(name), name)
    return role
