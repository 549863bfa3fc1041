"""A spreadsheet, whatever its headings, read one row at a time and as often as needed."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice

from ontology.tables import Problem, Row, TableError, refusal
from ontology.tables.csv_text import clean, decode, is_workbook, raw_records
from ontology.tables.grids import MAX_ROWS_ABOVE_HEADER, Grid, find_csv_grid, find_grid
from ontology.text import squash
from pse_reporting.exchange.spreadsheets.headings import header_fit, headings_of, with_lowest_header
from pse_reporting.exchange.spreadsheets.workbooks import CELL_LENGTH, CONTINUED, cells_of, open_sheets
from pse_reporting.limits import HEADING_LENGTH, IMPORT_COLUMNS, IMPORT_ROWS

TOO_MANY_ROWS = f"The file has more than {IMPORT_ROWS:,} rows. Split it."

_LONGEST_HEADING_SHOWN = 40


class Sheet:
    """A CSV file, or all the sheets of a workbook that have the same headings, such as one for each year."""

    def __init__(self, data: bytes, familiar: Collection[str]) -> None:
        """The `familiar` headings, squashed, help to find the header."""
        grids = _workbook_grids(data, familiar) if is_workbook(data) else {"": _csv_grid(data, familiar)}
        best = max(grids.values(), key=lambda grid: grid.fit)
        self.header_row = best.header_row
        self._columns = headings_of(best)
        _check_headings(self._columns, self.header_row)

        self._grids: dict[str, Grid] = {}
        self.skipped: list[str] = []  # The names of the sheets that have other headings.
        for name, grid in grids.items():
            if _are_alike(headings_of(grid), self._columns):
                self._grids[name] = grid
            elif grid.header:
                self.skipped.append(name)

        self._continued = [heading for heading in self._columns if heading + CONTINUED in self._columns]
        continuations = {heading + CONTINUED for heading in self._continued}
        self.headings = [heading for heading in self._columns if heading and heading not in continuations]

    def rows(self, problems: list[Problem]) -> Iterator[Row]:
        """Each row under the header. What is wrong with its shape is added to `problems`."""
        unheaded = [position for position, heading in enumerate(self._columns) if not heading]
        for name, grid in self._grids.items():
            sheet_name = name if len(self._grids) > 1 else ""
            is_csv = bool(grid.separator)
            for number, cells in grid.checked_rows(problems):
                by_heading = dict(zip(self._columns, cells, strict=False))
                self._join_continuations(by_heading)
                # A workbook's cells are cleaned only now, since a long one may have been cut at a space.
                if not is_csv:
                    by_heading = {heading: clean(cell) for heading, cell in by_heading.items()}
                row = Row(number, by_heading, sheet_name)
                if any(cells[position].strip() for position in unheaded if position < len(cells)):
                    problems.append(row.problem("", "A filled cell has no heading. Give its column one."))
                yield row

    def _join_continuations(self, cells: dict[str, str]) -> None:
        for heading in self._continued:
            rest = cells.get(heading + CONTINUED)
            if not rest:
                continue
            was_cut_by_export = len(cells[heading]) >= CELL_LENGTH
            cells[heading] += rest if was_cut_by_export else f" {rest}"


def _workbook_grids(data: bytes, familiar: Collection[str]) -> dict[str, Grid]:
    grids = {}
    for name, sheet in open_sheets(data).items():
        grid = find_grid(partial(cells_of, sheet), partial(header_fit, familiar))
        grids[name] = with_lowest_header(grid, familiar)
    return grids


def _csv_grid(data: bytes, familiar: Collection[str]) -> Grid:
    text = decode(data)
    grid = find_csv_grid(text, partial(header_fit, familiar))
    _check_length(text, grid.separator)
    return with_lowest_header(grid, familiar)


def _check_length(text: str, separator: str) -> None:
    # Counting line breaks is quick, and spares nearly every file the count of its rows.
    if text.count("\n") + text.count("\r") <= IMPORT_ROWS:
        return
    rows = (cells for cells in raw_records(text, separator, strict=False) if cells)
    surplus_rows = islice(rows, IMPORT_ROWS + MAX_ROWS_ABOVE_HEADER, None)
    if any(surplus_rows):
        raise refusal(TOO_MANY_ROWS)


def _check_headings(headings: list[str], header_row: int) -> None:
    if not headings:
        raise refusal("The file is empty.")
    if len(headings) > IMPORT_COLUMNS:
        raise refusal(f"The file has more than {IMPORT_COLUMNS:,} columns.")
    message = f"Shorten this heading to {HEADING_LENGTH:,} characters."
    problems = [
        Problem(header_row, heading[:_LONGEST_HEADING_SHOWN], message)
        for heading in headings
        if len(heading) > HEADING_LENGTH
    ]
    if problems:
        raise TableError(problems)


def _are_alike(first: list[str], second: list[str]) -> bool:
    return [squash(heading) for heading in first] == [squash(heading) for heading in second]
