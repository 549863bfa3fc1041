"""A taxonomy as a CSV table, which is also how the starter taxonomy is kept."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from typing import Any

from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, Axis, AxisKind, Taxonomy, TaxonomyError, Term
from ontology.tables import (
    Problem,
    Row,
    Source,
    Table,
    TableError,
    Writable,
    read_table,
    refusal,
    write_table,
)
from ontology.tables.rows import NO, YES
from ontology.text import fold, squash

SAFETY_TARGET = "Safety target"  # The starter taxonomy's axis for what went wrong.

# Each column, with its other names.
COLUMNS = {
    "axis": (),
    "code": ("term code", "id"),
    "label": ("term", "name"),
    "parents": ("parent", "parent code", "parent codes"),
    "definition": ("description",),
    "synonyms": ("synonym",),
    "hint": (),
    "solutions": ("common solutions",),
    "retired": (),
    "replaced_by": (),
    "axis_kind": (),
    "axis_question": (),
}
_LONGEST = {"axis": MAX_CODE_LENGTH, "code": MAX_CODE_LENGTH, "label": MAX_LABEL_LENGTH}

# The name of each starter file, with its axis's kind and question.
_STARTER_AXES = {
    "safety_target": (AxisKind.SUBJECT, "What went wrong?"),
    "contributing_factors": (AxisKind.CIRCUMSTANCE, "What played a part?"),
    "error_type": (AxisKind.REVIEW, "What kind of error was it?"),
    "approach_to_improving_safety": (AxisKind.REMEDY, "What kind of fix does it call for?"),
    "target_audience": (AxisKind.REVIEW, "Who should learn from it?"),
    "clinical_area": (AxisKind.UNIT, "Which specialty?"),
    "setting_of_care": (AxisKind.UNIT, "What kind of place?"),
}


def starter_taxonomy() -> Taxonomy:
    """Take nothing, and return a model-written taxonomy after AHRQ PSNet's axes. It is not PSNet's own."""
    return dict(_read_starter_taxonomy())


@cache
def _read_starter_taxonomy() -> Taxonomy:
    taxonomy = {}
    for file_name, (kind, question) in _STARTER_AXES.items():
        file = files("ontology") / "starter" / f"{file_name}.csv"
        (axis,) = read_taxonomy(file.read_bytes()).values()
        taxonomy[axis.name] = Axis(axis.name, axis.terms.values(), kind, question)
    return taxonomy


def read_taxonomy(data: Source, onto: Taxonomy | None = None, axis: str | None = None) -> Taxonomy:
    """Take a CSV or Excel file, and return a copy of `onto` with the file's terms added or updated.

    What the file leaves out is kept. `axis` names the axis of a file that has no such column, and picks one
    from a file that has. A bad file raises TableError with every problem.
    """
    return with_table_merged(read_taxonomy_table(data, axis), axis, onto or {})


def read_taxonomy_table(data: Source, axis: str | None) -> Table:
    """Take a CSV or Excel file and any `axis` that was asked for, and return its table of terms."""
    required = ["code", "label"] if axis else ["axis", "code", "label"]
    return read_table(data, COLUMNS, required)


def with_table_merged(table: Table, axis: str | None, onto: Taxonomy) -> Taxonomy:
    """Take what `read_taxonomy_table` returned, and return a copy of `onto` with those terms."""
    taxonomy = dict(onto)
    rows_by_axis = _rows_by_axis(table.rows, taxonomy, axis)
    if not rows_by_axis:
        raise no_terms(axis)

    problems: list[Problem] = []
    for name, rows in rows_by_axis.items():
        for row in rows:
            problems += _row_problems(row, axis_name=row["axis"] or axis or "")
        stored = taxonomy.get(name) or Axis(name, [])
        try:
            taxonomy[name] = _merge(stored, rows, table.columns)
        except TableError as error:
            problems += error.problems
    if problems:
        raise TableError(problems)
    return taxonomy


def write_taxonomy(out: Writable, taxonomy: Taxonomy) -> None:
    """Take a taxonomy, and write it to `out` as the CSV that `read_taxonomy` reads. Returns nothing."""
    write_table(out, list(COLUMNS), _written_rows(taxonomy))


def no_terms(axis: str | None) -> TableError:
    """Take the axis that was asked for, if any, and return the error for a file without such terms."""
    if axis:
        return refusal(f"The file has no terms of “{axis}”.")
    return refusal("The file has no terms.")


def _rows_by_axis(rows: list[Row], taxonomy: Taxonomy, wanted_axis: str | None) -> dict[str, list[Row]]:
    """An axis keeps the spelling that the taxonomy has for it, or else the file's first."""
    spellings = {squash(name): name for name in taxonomy}
    rows_by_axis = defaultdict(list)
    for row in rows:
        written = row["axis"] or wanted_axis or ""
        if wanted_axis is None or squash(written) == squash(wanted_axis):
            name = spellings.setdefault(squash(written), written)
            rows_by_axis[name].append(row)
    return rows_by_axis


def _row_problems(row: Row, axis_name: str) -> Iterator[Problem]:
    for column, limit in _LONGEST.items():
        text = axis_name if column == "axis" else row[column]
        if not 0 < len(text) <= limit:
            yield row.problem(column, f"This needs 1 to {limit} characters.")
    if ";" in row["code"]:
        yield row.problem("code", "A code cannot contain “;”, which separates lists.")
    if fold(row["retired"]) not in ("", *YES, *NO):
        yield row.problem("retired", "Write yes or no.")
    if fold(row["axis_kind"]) not in ("", *AxisKind):
        yield row.problem("axis_kind", f"Write one of {', '.join(AxisKind)}.")


def _merge(stored: Axis, rows: list[Row], columns: list[str]) -> Axis:
    problems: list[Problem] = []
    row_of = _rows_by_code(stored, rows, problems)
    terms = dict(stored.terms)
    for code, row in row_of.items():
        before = terms.get(code) or Term(code, "")
        terms[code] = replace(before, **_term_fields(row, columns))

    # A parent or a replacement may be named by label, and may stand further down the file.
    names = Axis(stored.name, [Term(term.code, term.label) for term in terms.values()])
    for code, row in row_of.items():
        terms[code] = _with_codes_for_names(terms[code], row, names, problems)
    if problems:
        raise TableError(problems)

    try:
        return Axis(stored.name, terms.values(), _kind(rows, stored), _question(rows, stored))
    except TaxonomyError as error:
        row_at_fault = row_of.get(error.code, rows[0])
        raise TableError([row_at_fault.problem(error.field, str(error))]) from None


def _rows_by_code(stored: Axis, rows: list[Row], problems: list[Problem]) -> dict[str, Row]:
    """A code keeps its stored letter case. It may come twice only in rows that are the same."""
    spellings = {fold(code): code for code in stored.terms}
    row_of: dict[str, Row] = {}
    for row in rows:
        code = spellings.setdefault(fold(row["code"]), row["code"])
        first = row_of.setdefault(code, row)
        if first.cells != row.cells:
            problems.append(row.problem("code", f"“{code}” is also in row {first.number}."))
    return row_of


def _term_fields(row: Row, columns: list[str]) -> dict[str, Any]:
    """Only the fields for which the file has a column, so that the others keep their values."""
    fields = {
        "label": row["label"],
        "parents": row.list("parents"),
        "definition": row["definition"],
        "synonyms": row.list("synonyms"),
        "hint": row["hint"],
        "solutions": row.list("solutions"),
        "retired": fold(row["retired"]) in YES,
        "replaced_by": row["replaced_by"],
    }
    return {name: value for name, value in fields.items() if name in columns}


def _with_codes_for_names(term: Term, row: Row, names: Axis, problems: list[Problem]) -> Term:
    def code_of(text: str, column: str) -> str:
        found = names.named(text)
        if not found:
            problems.append(row.problem(column, f"“{text}” is not a term of {names.name}."))
            return text
        if len(found) > 1:
            problems.append(row.problem(column, f"“{text}” names several terms; give the code."))
        return found[0].code

    parents = [code_of(parent, "parents") for parent in term.parents]
    term = replace(term, parents=tuple(dict.fromkeys(parents)))
    if term.replaced_by:
        return replace(term, replaced_by=code_of(term.replaced_by, "replaced_by"), retired=True)
    return term


def _kind(rows: list[Row], stored: Axis) -> AxisKind:
    for row in rows:
        written = fold(row["axis_kind"])
        if written in list(AxisKind):
            return AxisKind(written)
    return stored.kind


def _question(rows: list[Row], stored: Axis) -> str:
    for row in rows:
        if row["axis_question"]:
            return row["axis_question"]
    return stored.question


def _written_rows(taxonomy: Taxonomy) -> Iterator[list[str]]:
    for axis in taxonomy.values():
        for position, term in enumerate(axis.terms.values()):
            is_first = position == 0
            yield [
                axis.name,
                term.code,
                term.label,
                ";".join(term.parents),
                term.definition,
                ";".join(term.synonyms),
                term.hint,
                ";".join(term.solutions),
                "yes" if term.retired else "",
                term.replaced_by,
                axis.kind if is_first else "",
                axis.question if is_first else "",
            ]
