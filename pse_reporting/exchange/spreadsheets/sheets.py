"""A spreadsheet, whatever its headings, read one row at a time and as often as needed."""

from collections.abc import Collection, Iterator
from functools import partial
from itertools import islice

from ontology.tables import Problem, Row, Source, TableError, TableFile, refusal
from ontology.tables.csv_text import clean, raw_records
from ontology.tables.files import EXPORT_AS_TEXT
from ontology.tables.grids import MAX_ROWS_ABOVE_HEADER, Grid, Records, find_csv_grid, find_grid
from ontology.tables.identifiers import is_mangled, plain_id
from ontology.tables.not_tables import NotATableError
from ontology.tables.workbooks import workbook_grids
from pse_reporting.exchange.spreadsheets.headings import header_fit, headings_of, with_lowest_header
from pse_reporting.exchange.spreadsheets.workbooks import CELL_LENGTH, CONTINUED
from pse_reporting.limits import HEADING_LENGTH, IMPORT_COLUMNS, IMPORT_ROWS

TOO_MANY_ROWS = f"The file has more than {IMPORT_ROWS:,} rows. Split it."

_LONGEST_HEADING_SHOWN = 40


class Sheet:
    """A CSV file, or all the sheets of a workbook that have the same headings, such as one for each year."""

    def __init__(self, data: Source, familiar: Collection[str]) -> None:
        """The `familiar` headings, squashed, help to find the header."""
        self.file = TableFile.of(data)
        self.id_headings: list[str] = []  # In these columns 17.0 is 17, and 1.2E+11 is remarked on.
        self.key_heading = ""  # The one of them that tells reports apart.
        if self.file.is_workbook:
            self._grids = workbook_grids(self.file, partial(_sheet_grid, familiar), headings_of)
        else:
            self._grids = {"": _csv_grid(self.file.text, familiar)}
        self._best = max(self._grids.values(), key=lambda grid: grid.fit)
        self.header_row = self._best.header_row
        self._columns = headings_of(self._best)
        _check_headings(self._columns, self.header_row)

        self._continued = [heading for heading in self._columns if heading + CONTINUED in self._columns]
        continuations = {heading + CONTINUED for heading in self._continued}
        self.headings = [heading for heading in self._columns if heading and heading not in continuations]

    def require_a_table(self) -> None:
        """Refuse prose and the like. Only a person who sees its rows could map such a file."""
        if not self._best.looks_like_a_table:
            raise NotATableError(self.file.text)

    def rows(self, problems: list[Problem]) -> Iterator[Row]:
        """Each row under the header. What is wrong with its shape is added to `problems`."""
        unheaded = [position for position, heading in enumerate(self._columns) if not heading]
        mangled_keys: set[str] = set()
        for sheet_name, grid in self._grids.items():
            for number, cells in grid.checked_rows(problems):
                row = self.file.without_errors(Row(number, self._by_heading(cells), sheet_name))
                self.file.check_ids(row, self.id_headings)
                problems += self._shared_mangled_key(row, mangled_keys)
                if any(cells[position].strip() for position in unheaded if position < len(cells)):
                    problems.append(row.problem("", "A filled cell has no heading. Give its column one."))
                yield row

    def _by_heading(self, cells: list[str]) -> dict[str, str]:
        by_heading = dict(zip(self._columns, cells, strict=False))
        self._join_continuations(by_heading)
        # A workbook's cells are cleaned only now, since a long one may have been cut at a space.
        if self.file.is_workbook:
            by_heading = {heading: clean(cell) for heading, cell in by_heading.items()}
        for heading in self.id_headings:
            if heading in by_heading:
                by_heading[heading] = plain_id(by_heading[heading])
        return by_heading

    def _shared_mangled_key(self, row: Row, seen: set[str]) -> list[Problem]:
        """Different ids can be mangled alike, and their rows would pass for one event."""
        key = row[self.key_heading] if self.key_heading else ""
        if key in seen:
            message = f"A spreadsheet has mangled the id “{key}”, which another row has too. {EXPORT_AS_TEXT}"
            return [row.problem(self.key_heading, message)]
        if is_mangled(key):
            seen.add(key)
        return []

    def _join_continuations(self, cells: dict[str, str]) -> None:
        for heading in self._continued:
            rest = cells.get(heading + CONTINUED)
            if not rest:
                continue
            was_cut_by_export = len(cells[heading]) >= CELL_LENGTH
            cells[heading] += rest if was_cut_by_export else f" {rest}"


def _sheet_grid(familiar: Collection[str], source: Records) -> Grid:
    grid = find_grid(source, partial(header_fit, familiar))
    return with_lowest_header(grid, familiar)


def _csv_grid(text: str, familiar: Collection[str]) -> Grid:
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
