"""One row of a table, with its cells by heading."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ontology.tables.problems import Problem
from ontology.text import squash

MAX_CELL_LENGTH = 50_000
YES = ("yes", "y", "true", "1")
NO = ("no", "n", "false", "0")

_PLACEHOLDERS = {"", "na", "nan", "null"}
_LONGEST_PLACEHOLDER = 7


@dataclass(frozen=True)
class Row:
    """A row, in which `row[heading]` returns a cell, or "" where there is no such column.

    It takes its number as a spreadsheet shows it, its cells by heading, and the sheet's name where a workbook
    has several.
    """

    number: int
    cells: Mapping[str, str]
    sheet: str = ""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def value(self, column: str) -> str:
        """Take a heading, and return its cell, or "" where that says "N/A", "-" or the like."""
        cell = self[column]
        if len(cell) <= _LONGEST_PLACEHOLDER and squash(cell) in _PLACEHOLDERS:
            return ""
        return cell

    def problem(self, column: str, message: str) -> Problem:
        """Take a heading and a message, and return the problem at that cell."""
        return Problem(self.number, column, message, self.sheet)

    def overlong_cells(self, columns: Iterable[str], limit: int = MAX_CELL_LENGTH) -> Sequence[Problem]:
        """Take headings, and return a problem for each whose cell has more than `limit` characters."""
        return [
            self.problem(column, f"Shorten this to {limit:,} characters. It has {len(self[column]):,}.")
            for column in columns
            if len(self[column]) > limit
        ]

    def list(self, column: str) -> tuple[str, ...]:
        """Take a heading, and return the distinct items that ";" separates in its cell, in order."""
        items = (item.strip() for item in self[column].split(";"))
        return tuple(dict.fromkeys(item for item in items if item))
