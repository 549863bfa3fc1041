"""The taxonomy as a CSV table."""

from collections import defaultdict
from dataclasses import replace
from importlib.resources import files
from typing import Any

from ontology.graph import MAX_CODE_LENGTH, MAX_LABEL_LENGTH, Axis, AxisKind, Taxonomy, TaxonomyError, Term
from ontology.tables import Problem, Row, TableError, Writable, read_table, write_table
from ontology.text import fold, squash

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
_RETIRED = dict.fromkeys(("yes", "y", "true", "1"), True) | dict.fromkeys(
    ("no", "n", "false", "0", ""), False
)
_LIMITS = {"axis": MAX_CODE_LENGTH, "code": MAX_CODE_LENGTH, "label": MAX_LABEL_LENGTH}


def read_taxonomy(data: bytes, onto: Taxonomy | None = None, axis: str | None = None) -> Taxonomy:
    """Read terms, and add them to or update them in `onto`. What the file leaves out is kept.

    `axis` names the axis of a file that has no such column, and picks one from a file that has.
    """
    table = read_table(data, COLUMNS, ["code", "label"] if axis else ["axis", "code", "label"])
    taxonomy = dict(onto or {})
    spelling = {squash(name): name for name in taxonomy}
    rows_by_axis: dict[str, list[Row]] = defaultdict(list)
    problems: list[Problem] = []
    for row in table.rows:
        name = row["axis"] or axis or ""
        if axis is None or squash(name) == squash(axis):
            problems += _check(replace(row, cells={**row.cells, "axis": name}))
            rows_by_axis[spelling.setdefault(squash(name), name)].append(row)
    if not rows_by_axis:
        problems.append(Problem(None, "", f"The file has no terms{f' of “{axis}”' if axis else ''}."))
    for name, rows in rows_by_axis.items():
        try:
            taxonomy[name] = _merge(taxonomy.get(name) or Axis(name, []), rows, table.columns)
        except TableError as error:
            problems += error.problems
    if problems:
        raise TableError(problems)
    return taxonomy


def _check(row: Row) -> list[Problem]:
    problems = [
        Problem(row.number, column, f"This needs 1 to {limit} characters.")
        for column, limit in _LIMITS.items()
        if not 0 < len(row[column]) <= limit
    ]
    if ";" in row["code"]:
        problems.append(Problem(row.number, "code", "A code cannot contain “;”, which separates lists."))
    if fold(row["retired"]) not in _RETIRED:
        problems.append(Problem(row.number, "retired", "Write yes or no."))
    if fold(row["axis_kind"]) not in ("", *AxisKind):
        problems.append(Problem(row.number, "axis_kind", f"Write one of {', '.join(AxisKind)}."))
    return problems


def _merge(axis: Axis, rows: list[Row], columns: list[str]) -> Axis:
    terms = dict(axis.terms)
    codes = {fold(code): code for code in terms}
    row_of: dict[str, Row] = {}
    problems = []
    for row in rows:
        code = codes.setdefault(fold(row["code"]), row["code"])
        if row_of.setdefault(code, row).cells != row.cells:
            problems.append(Problem(row.number, "code", f"“{code}” is also in row {row_of[code].number}."))
            continue
        terms[code] = replace(terms.get(code) or Term(code, ""), **_fields(row, columns))

    # A parent or a replacement may be named by label, and may stand further down the file.
    names = Axis(axis.name, [Term(term.code, term.label) for term in terms.values()])

    def code_of(text: str, row: Row, column: str) -> str:
        found = names.named(text)
        if len(found) != 1:
            message = "names several terms; give the code" if found else f"is not a term of {axis.name}"
            problems.append(Problem(row.number, column, f"“{text}” {message}."))
        return found[0].code if found else text

    for code, row in row_of.items():
        term = terms[code]
        terms[code] = replace(
            term,
            parents=tuple(dict.fromkeys(code_of(parent, row, "parents") for parent in term.parents)),
            replaced_by=term.replaced_by and code_of(term.replaced_by, row, "replaced_by"),
            retired=term.retired or bool(term.replaced_by),
        )
    if problems:
        raise TableError(problems)
    kind = next((AxisKind(k) for row in rows if (k := fold(row["axis_kind"])) in list(AxisKind)), axis.kind)
    question = next((row["axis_question"] for row in rows if row["axis_question"]), axis.question)
    try:
        return Axis(axis.name, terms.values(), kind, question)
    except TaxonomyError as error:
        raise TableError([Problem(row_of.get(error.code, rows[0]).number, error.field, str(error))]) from None


def _fields(row: Row, columns: list[str]) -> dict[str, Any]:
    fields = {
        "label": row["label"],
        "parents": row.list("parents"),
        "definition": row["definition"],
        "synonyms": row.list("synonyms"),
        "hint": row["hint"],
        "solutions": row.list("solutions"),
        "retired": _RETIRED.get(fold(row["retired"]), False),
        "replaced_by": row["replaced_by"],
    }
    return {name: value for name, value in fields.items() if name in columns}


def write_taxonomy(out: Writable, taxonomy: Taxonomy) -> None:
    rows = (
        [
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
            *([axis.kind, axis.question] if position == 0 else ["", ""]),
        ]
        for axis in taxonomy.values()
        for position, term in enumerate(axis.terms.values())
    )
    write_table(out, list(COLUMNS), rows)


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
    """A model-written taxonomy after AHRQ PSNet's axes. It is not PSNet's official tree."""
    taxonomy = {}
    for file_name, (kind, question) in _STARTER_AXES.items():
        (axis,) = read_taxonomy((files("ontology") / "starter" / f"{file_name}.csv").read_bytes()).values()
        taxonomy[axis.name] = Axis(axis.name, axis.terms.values(), kind, question)
    return taxonomy
