"""Reading a whole table whose columns are known beforehand."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial

from ontology.tables.csv_text import clean
from ontology.tables.files import Source, TableFile
from ontology.tables.grids import (
    LONGEST_FAMILIAR_HEADING,
    Fit,
    Grid,
    find_csv_grid,
    find_grid,
    misspelt_headings,
)
from ontology.tables.not_tables import NotATableError
from ontology.tables.problems import Problem, TableError, refusal
from ontology.tables.rows import Row
from ontology.tables.workbooks import workbook_grids
from ontology.text import squash

_COLUMNS_OF_IDS = ("id", "code")


@dataclass(frozen=True)
class Table:
    """A table that has been read. It takes the names of its columns, and its rows."""

    columns: list[str]
    rows: list[Row]


def read_table(data: Source, known: Mapping[str, Collection[str]], required: Collection[str]) -> Table:
    """Take a CSV or Excel file, and return its table, or raise TableError with every problem.

    `known` gives each column's other names. Those columns come back under their own name, and any
    other under its heading. `required` names the columns that the file must have.
    """
    file = TableFile.of(data)
    names = _names_by_spelling(known)
    grids = _grids_of(file, names)
    first = next(iter(grids.values()))
    if required:
        _require_a_table(file, first)
    _require_columns(first, names, required)

    columns = _name_columns(first.header, names)
    problems = _heading_problems(columns, known, first.header_row)
    rows = []
    for sheet_name, grid in grids.items():
        for number, cells in grid.checked_rows(problems):
            if file.is_workbook:
                cells = [clean(cell) for cell in cells]
            by_column = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
            row = file.without_errors(Row(number, by_column, sheet_name))
            file.check_ids(row, _COLUMNS_OF_IDS)
            problems += row.overlong_cells(row.cells)
            rows.append(row)
    if problems:
        raise TableError(problems)
    return Table([column for column in columns if column], rows)


def _grids_of(file: TableFile, names: Mapping[str, str]) -> dict[str, Grid]:
    fit_of = partial(_fit, names)
    if file.is_workbook:
        return workbook_grids(file, partial(find_grid, fit_of=fit_of), headings_of=lambda grid: grid.header)
    return {"": find_csv_grid(file.text, fit_of)}


def _require_a_table(file: TableFile, grid: Grid) -> None:
    if not grid.header:
        raise refusal("The file is empty.")
    # With no familiar heading, `grid` may have the wrong separator.
    if not file.is_workbook and not grid.fit.familiar:
        widest = find_csv_grid(file.text, lambda cells: Fit(familiar=0, words=len(cells)))
        if not widest.looks_like_a_table:
            raise NotATableError(file.text)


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
