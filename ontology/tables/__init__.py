"""Reading and writing CSV tables as people save them. Every file reader goes through here."""

import csv
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import Protocol

from bs4.dammit import UnicodeDammit

from ontology.text import squash

MAX_FILE_BYTES = 2_000_000_000
MAX_CELL_LENGTH = 50_000
MAX_ROWS_ABOVE_HEADER = 50
MAX_PROBLEMS_SHOWN = 100
SEPARATORS = ",;\t|"
NO_VALUE = {"", "na", "nan", "null"}

# Spreadsheets run a cell that starts like this. An apostrophe in front keeps it text.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")

_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")

csv.field_size_limit(MAX_FILE_BYTES)


@dataclass(frozen=True)
class Problem:
    row: int | None
    column: str
    message: str
    sheet: str = ""

    def __str__(self) -> str:
        if self.row is None:
            return self.message
        column = f", column “{self.column}”" if self.column else ""
        return f"Row {self.row}{f' of “{self.sheet}”' if self.sheet else ''}{column}: {self.message}"


class TableError(ValueError):
    def __init__(self, problems: Sequence[Problem]) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.row or 0)
        self.lines = [str(problem) for problem in self.problems[:MAX_PROBLEMS_SHOWN]]
        if len(problems) > MAX_PROBLEMS_SHOWN:
            self.lines.append(f"… and {len(problems) - MAX_PROBLEMS_SHOWN:,} more problems.")
        super().__init__("\n".join(self.lines))


def refusal(message: str) -> TableError:
    return TableError([Problem(None, "", message)])


@dataclass(frozen=True)
class Row:
    number: int  # as a spreadsheet shows it
    cells: Mapping[str, str]
    sheet: str = ""  # named only where a workbook has several

    def problem(self, column: str, message: str) -> Problem:
        return Problem(self.number, column, message, self.sheet)

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def value(self, column: str) -> str:
        """The cell, or nothing where it says "N/A", "-" or the like."""
        cell = self[column]
        return "" if len(cell) < 8 and squash(cell) in NO_VALUE else cell

    def overlong_cells(self, columns: Iterable[str], limit: int = MAX_CELL_LENGTH) -> Sequence[Problem]:
        return [
            self.problem(column, f"Shorten this to {limit:,} characters. It has {len(self[column]):,}.")
            for column in columns
            if len(self[column]) > limit
        ]

    def list(self, column: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(filter(None, (item.strip() for item in self[column].split(";")))))


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[Row]


class Writable(Protocol):
    def write(self, text: str, /) -> object: ...


def read_table(data: bytes, known: Mapping[str, Collection[str]], required: Collection[str]) -> Table:
    """Find the header and read the rows under it.

    `known` gives each column's other names. Those columns come back under their own name, and any
    other under its heading.
    """
    text = decode(data).replace("\0", "")
    names = {squash(alias): name for name, aliases in known.items() for alias in aliases}
    names |= {squash(name): name for name in known}
    separator, header_row, header = _find_header(text, names, required)
    columns = _name_columns(header, names)
    problems = [
        Problem(header_row, column, "This heading appears twice. Rename or remove one.")
        for column in dict.fromkeys(columns)
        if column and columns.count(column) > 1
    ]
    absent = {squash(name): name for name in known if name not in columns}
    problems += [
        Problem(header_row, column, f"If this means “{absent[near]}”, spell it so. If not, rename it.")
        for column in columns
        if column not in known
        for near in get_close_matches(squash(column), absent, 1, 0.9)
    ]
    rows = []
    number = header_row
    try:
        for cells in islice(records(text, separator, strict=True), header_row, None):
            number += 1
            if cells == header or not any(character.isalnum() for cell in cells for character in cell):
                continue
            if any(cells[len(columns) :]):
                message = "There are more cells than headings. Put quotes round text that has a separator."
                problems.append(Problem(number, "", message))
            if swallowed_rows(cells, separator):
                problems.append(
                    Problem(number, "", "A stray quotation mark joins this row to the next ones.")
                )
            row = Row(number, {c: cell for c, cell in zip(columns, cells, strict=False) if c})
            problems += row.overlong_cells(row.cells)
            rows.append(row)
    except csv.Error:
        problems.append(Problem(number + 1, "", "A quotation mark is not closed, or not doubled."))
    if problems:
        raise TableError(problems)
    return Table([column for column in columns if column], rows)


def write_table(out: Writable, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    writer = csv.writer(out)
    writer.writerow(map(_protect, columns))
    writer.writerows(map(_protect, row) for row in rows)


def _name_columns(header: list[str], names: Mapping[str, str]) -> list[str]:
    """Another name counts only where the column's own name is absent."""
    present = set(map(squash, header))
    columns = []
    for heading in header:
        name = names.get(squash(heading), heading)
        columns.append(heading if squash(name) in present - {squash(heading)} else name)
    return columns


def swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a line inside a cell looks like a row: as many cells, and an id of the same shape."""
    if len(cells) < 3 or not any("\n" in cell for cell in cells) or not any(map(str.isdigit, cells[0])):
        return False
    shape = re.sub(r"\d+", r"\\d+", re.escape(cells[0][:100]))
    inner = (line.split(separator) for cell in cells for line in cell.split("\n")[1:])
    return any(len(line) == len(cells) and re.fullmatch(shape, line[0]) for line in inner)


def _protect(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    return f"'{cell}" if _FORMULA.match(str(cell)) else cell


def clean(cell: str) -> str:
    cell = unicodedata.normalize("NFC", cell).strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def decode(data: bytes) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise refusal(f"The file is over {MAX_FILE_BYTES // 10**6} MB. Split it.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise refusal("This is a workbook. Save the sheet as CSV and use that.")
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def records(text: str, separator: str, *, strict: bool, cleaned: bool = True) -> Iterator[list[str]]:
    # Line by line, since a StringIO would take four bytes a character. Spaces typed after a row's closing
    # quote would be an error to the strict reader.
    lines = (found[1] for found in _LINE.finditer(text))
    lines = ((line.rstrip(" ") if line.rstrip(" ").endswith('"') else line) + "\n" for line in lines)
    for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
        yield [clean(cell) for cell in cells] if cleaned else cells


def _find_header(
    text: str, names: Mapping[str, str], required: Collection[str]
) -> tuple[str, int, list[str]]:
    """The separator and row that give the most known headings."""
    found: set[str] = set()
    best: tuple[str, int, list[str]] = (",", 0, [])
    for separator in SEPARATORS:
        top = islice(records(text[:1_000_000], separator, strict=False), MAX_ROWS_ABOVE_HEADER + 1)
        for number, cells in enumerate(top, start=1):
            headings = {names[key] for cell in cells if len(cell) < 300 and (key := squash(cell)) in names}
            if len(headings) > len(found):
                found, best = headings, (separator, number, cells)
    if missing := [f"“{name}”" for name in required if name not in found]:
        if not text.strip():
            raise refusal("The file is empty.")
        raise TableError([Problem(best[1] or 1, "", f"No column is headed {' or '.join(missing)}.")])
    return best
