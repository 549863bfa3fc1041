"""Reading a whole CSV table whose columns are known beforehand."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial

from ontology.tables.csv_text import decode
from ontology.tables.grids import LONGEST_FAMILIAR_HEADING, Fit, Grid, find_csv_grid, misspelt_headings
from ontology.tables.problems import Problem, TableError, refusal
from ontology.tables.rows import Row
from ontology.text import squash


@dataclass(frozen=True)
class Table:
    """A table that has been read. It takes the names of its columns, and its rows."""

    columns: list[str]
    rows: list[Row]


def read_table(data: bytes, known: Mapping[str, Collection[str]], required: Collection[str]) -> Table:
    """Take a CSV file's bytes, and return the table under its header, or raise TableError with every problem.

    `known` gives each column's other names. Those columns come back under their own name, and any
    other under its heading. `required` names the columns that the file must have.
    """
    text = decode(data)
    if required and not text.strip():
        raise refusal("The file is empty.")
    names = _names_by_spelling(known)
    grid = find_csv_grid(text, partial(_fit, names))
    _require_columns(grid, names, required)

    columns = _name_columns(grid.header, names)
    problems = _heading_problems(columns, known, grid.header_row)
    rows = []
    for number, cells in grid.checked_rows(problems):
        by_column = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
        row = Row(number, by_column)
        problems += row.overlong_cells(row.cells)
        rows.append(row)
    if problems:
        raise TableError(problems)
    return Table([column for column in columns if column], rows)


def _names_by_spelling(known: Mapping[str, Collection[str]]) -> dict[str, str]:
    names = {}
    for name, aliases in known.items():
        for alias in aliases:
            names[squash(alias)] = name
    for name in known:
        names[squash(name)] = name
    return names


def _names_among(cells: list[str], names: Mapping[str, str]) -> set[str]:
    spellings = {squash(cell) for cell in cells if len(cell) <= LONGEST_FAMILIAR_HEADING}
    return {names[spelling] for spelling in spellings if spelling in names}


def _fit(names: Mapping[str, str], cells: list[str]) -> Fit:
    """Only known headings count, since the header must have one."""
    return Fit(familiar=len(_names_among(cells, names)))


def _require_columns(grid: Grid, names: Mapping[str, str], required: Collection[str]) -> None:
    present = _names_among(grid.header, names)
    missing = [f"“{name}”" for name in required if name not in present]
    if missing:
        message = f"No column is headed {' or '.join(missing)}."
        raise TableError([Problem(grid.header_row or 1, "", message)])


def _name_columns(header: list[str], names: Mapping[str, str]) -> list[str]:
    """Another name for a column counts only where the column's own name is absent."""
    present = {squash(heading) for heading in header}
    columns = []
    for heading in header:
        name = names.get(squash(heading), heading)
        is_alias = squash(name) != squash(heading)
        if is_alias and squash(name) in present:
            columns.append(heading)
        else:
            columns.append(name)
    return columns


def _heading_problems(columns: list[str], known: Collection[str], header_row: int) -> list[Problem]:
    repeated = [
        Problem(header_row, column, "This heading appears twice. Rename or remove one.")
        for column in dict.fromkeys(columns)
        if column and columns.count(column) > 1
    ]
    unknown = [column for column in columns if column not in known]
    absent = [name for name in known if name not in columns]
    return repeated + misspelt_headings(unknown, absent, header_row)
