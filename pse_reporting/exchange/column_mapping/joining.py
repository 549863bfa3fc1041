"""One event that a file tells over several rows, such as a row for each patient or each part of its text."""

from collections import abc, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from ontology.tables import Row
from ontology.tables.identifiers import is_mangled
from pse_reporting.events.harm import worst
from pse_reporting.events.models import Affected, Kind, Likelihood, Relationship, Severity, Status
from pse_reporting.events.people.grades import rank
from pse_reporting.exchange.column_mapping.cells import Cells
from pse_reporting.exchange.column_mapping.denials import says_nothing
from pse_reporting.exchange.column_mapping.origins import each_once
from pse_reporting.exchange.column_mapping.past_report import (
    TEXT_FIELDS,
    Loss,
    PastReport,
    name_of_row,
)
from pse_reporting.exchange.column_mapping.people import people_of_rows
from pse_reporting.exchange.column_mapping.places import name_key
from pse_reporting.limits import KEPT_TEXT_A_ROW, NAME_LENGTH, TEXT_LENGTH

Key = TypeVar("Key")

_BETWEEN_TEXTS = "\n\n"
_BETWEEN_VALUES = "; "
# Where the rows differ, the event takes the first of these that any of them has.
_FIELD_PRECEDENCE: dict[str, Sequence[str]] = {
    "kind": Kind.values,
    "affected": Affected.values,
    "told_by": Relationship.values,
}
_HANDLING_PRECEDENCE: dict[str, Sequence[str]] = {
    "status": Status.values,
    "actual_severity": Severity.values[::-1],
    "potential_severity": Severity.values[::-1],
    "likelihood": Likelihood.values[::-1],
}
# An event has one value of each of these, so a row that says otherwise loses its own.
_SINGLE_VALUES = ("kind", *_HANDLING_PRECEDENCE, "occurred_at", "set_aside", "legal_hold")


def with_shared_place(rows: Sequence[Row], cells: Cells) -> list[Row]:
    """A further row often leaves blank what the first has said. Each gets the site and the unit."""
    filled = list(rows)
    for field in ("site", "unit"):
        stated = _distinct(cells.value(row, field) for row in rows)
        for position, row in enumerate(filled):
            if stated and not cells.value(row, field):
                filled[position] = replace(row, cells={**row.cells, cells.headings[field]: stated[0]})
    return filled


def join(parts: Sequence[PastReport], cells: Cells) -> PastReport:
    """The event of rows that share an id. If they cannot be one event, that is noted as a problem."""
    first = parts[0]
    if all(part.row.cells == first.row.cells for part in parts):
        return replace(first, row_count=len(parts))
    _check_that_they_are_one(parts, cells)
    references = [cells.value(part.row, "patient_reference") for part in parts]
    people = people_of_rows([part.people for part in parts], references)
    joined = replace(
        first,
        fields=_fields(parts),
        tags=_tags(parts),
        handling=_handling(parts),
        states_status=any(part.states_status for part in parts),
        reporter=_listed(part.reporter for part in parts),
        duplicate_of=min(_distinct(part.duplicate_of for part in parts), key=says_nothing, default=""),
        answers=_listed_by_key([part.answers for part in parts]),
        kept_from=tuple(_distinct(username for part in parts for username in part.kept_from)),
        hides_exclusions=any(part.hides_exclusions for part in parts),
        people=people,
        arose=next((part.arose for part in parts if part.arose), None),
        typed_references=each_once(typed for part in parts for typed in part.typed_references),
        row_count=len(parts),
        translations=tuple(pair for part in parts for pair in part.translations),
    )
    joined = _with_losses(joined, parts, cells)
    _check_lengths(joined, cells)
    return joined


def _check_that_they_are_one(parts: Sequence[PastReport], cells: Cells) -> None:
    reference = parts[0].reference
    is_no_id = is_mangled(reference) or (says_nothing(reference) and not reference.isdigit())
    first_said: dict[str, tuple[object, Row]] = {}
    for part in parts:
        if is_no_id and part is not parts[0]:
            message = (
                f"“{reference}” is also in {name_of_row(parts[0].row)}, and does not look like a whole id."
            )
            cells.note_problem(part.row, "id", f"{message} Give each event its own.")
            continue
        for subject, value in _what_must_agree(part):
            first_value, first_row = first_said.setdefault(subject, (value, part.row))
            if value != first_value:
                message = f"“{reference}” is also in {name_of_row(first_row)}, with another {subject}."
                cells.note_problem(part.row, "id", f"{message} Make them agree, or give this row its own id.")


def _what_must_agree(part: PastReport) -> Iterator[tuple[str, object]]:
    if part.fields["occurred_on"]:
        yield "date", part.fields["occurred_on"]
    if part.place:
        yield "unit", (name_key(part.place.site), name_key(part.place.unit))
    if part.arose:
        yield "place where it arose", part.arose
    if part.duplicate_of and not says_nothing(part.duplicate_of):
        yield "“duplicate of”", part.duplicate_of


def _fields(parts: Sequence[PastReport]) -> dict[str, Any]:
    def values(name: str) -> list[Any]:
        return _distinct(part.fields[name] for part in parts)

    fields = dict(parts[0].fields)
    for name in TEXT_FIELDS:
        fields[name] = _BETWEEN_TEXTS.join(values(name))
    for name, precedence in _FIELD_PRECEDENCE.items():
        fields[name] = min(values(name), key=precedence.index, default="")
    for name in ("occurred_on", "occurred_at", "filed_on"):
        fields[name] = min(values(name), default=None)
    for name in ("approximate", "officers_only"):
        fields[name] = any(values(name))
    fields["harm"] = max(values("harm"), key=rank, default="")
    fields["patient_reference"] = as_many_as_fit(values("patient_reference"))
    fields["other_columns"] = _listed_by_key([part.fields["other_columns"] for part in parts])
    return fields


def _handling(parts: Sequence[PastReport]) -> dict[str, Any]:
    def values(name: str) -> list[Any]:
        return _distinct(part.handling[name] for part in parts)

    handling = dict(parts[0].handling)
    for name, precedence in _HANDLING_PRECEDENCE.items():
        handling[name] = min(values(name), key=precedence.index, default="")
    is_closed = handling["status"] == Status.CLOSED
    handling["closed_on"] = max(values("closed_on"), default=None) if is_closed else None
    handling["unaccepted_harm"] = worst("", *values("unaccepted_harm"))
    handling["was_graded_serious"] = any(values("was_graded_serious"))
    handling["legal_hold"] = next(iter(values("legal_hold")), "")
    # One row that counts is enough for the event to count.
    if not all(part.handling["set_aside"] for part in parts):
        handling["set_aside"] = ""
    return handling


def _tags(parts: Sequence[PastReport]) -> dict[str, list[str]]:
    codes: dict[str, list[str]] = defaultdict(list)
    for part in parts:
        for axis, codes_of_part in part.tags.items():
            codes[axis] += codes_of_part
    return {axis: _distinct(codes_of_axis) for axis, codes_of_axis in codes.items()}


def _with_losses(joined: PastReport, parts: Sequence[PastReport], cells: Cells) -> PastReport:
    """What the event has no room for is counted, and kept as text."""
    taken = {**joined.fields, **joined.handling}
    references = {person.reference for person in joined.people}
    losses: list[Loss] = []
    for part in parts:
        losses += part.losses
        said = {**part.fields, **part.handling}
        for name in _SINGLE_VALUES:
            if cells.value(part.row, name) and said[name] and said[name] != taken[name]:
                losses.append(Loss(part.row, cells.headings[name]))
        reference = said["patient_reference"]
        if reference not in references and reference not in taken["patient_reference"]:
            losses.append(Loss(part.row, cells.headings["patient_reference"]))

    kept = dict(joined.fields["other_columns"])
    for heading in _distinct(loss.heading for loss in losses):
        kept[heading] = _listed(part.row[heading] for part in parts)
    return replace(joined, fields={**joined.fields, "other_columns": kept}, losses=tuple(losses))


def _check_lengths(joined: PastReport, cells: Cells) -> None:
    lengths = [(name, len(joined.fields[name]), TEXT_LENGTH) for name in TEXT_FIELDS]
    lengths.append(("reporter", len(joined.reporter), NAME_LENGTH))
    lengths.append(("", sum(map(len, joined.fields["other_columns"].values())), KEPT_TEXT_A_ROW))
    for name, length, limit in lengths:
        if length > limit:
            where = "this column" if name else "their kept columns"
            message = f"The {joined.row_count:,} rows with this id have {length:,} characters in {where}."
            cells.note_problem(joined.row, name, f"{message} Shorten that to {limit:,}.")


def as_many_as_fit(references: list[str]) -> str:
    listed = _BETWEEN_VALUES.join(references)
    if len(listed) <= NAME_LENGTH:
        return listed
    fitting, _between, _cut = listed[:NAME_LENGTH].rpartition(_BETWEEN_VALUES)
    return fitting or references[0]


def _listed_by_key(mappings: Iterable[abc.Mapping[Key, str]]) -> dict[Key, str]:
    texts: dict[Key, list[str]] = defaultdict(list)
    for mapping in mappings:
        for key, text in mapping.items():
            texts[key].append(text)
    return {key: _listed(texts_of_key) for key, texts_of_key in texts.items()}


def _listed(texts: Iterable[str]) -> str:
    return _BETWEEN_VALUES.join(_distinct(texts))


def _distinct(values: Iterable[Key]) -> list[Key]:
    """Without the blank ones, and in order."""
    return list(dict.fromkeys(value for value in values if value))
