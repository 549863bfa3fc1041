"""Loading the tables of the reference data."""

import csv
from pathlib import Path

Row = dict[str, str]
CodesByAxis = dict[str, set[str]]
Labels = dict[str, CodesByAxis]  # by the report's id

_COLUMNS_THAT_ARE_NOT_AXES = ("id", "occurred_on", "narrative")


def rows_of(path: Path, delimiter: str = ",") -> list[Row]:
    """The rows of a file that has a header."""
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def tab_separated(path: Path) -> list[list[str]]:
    """The cells of every line of a file in which quotation marks are ordinary text."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines]


def labels_of(path: Path) -> Labels:
    """The terms of each report in a file of reports."""
    return {row["id"]: _codes_by_axis(row) for row in rows_of(path)}


def _codes_by_axis(row: Row) -> CodesByAxis:
    codes = {}
    for column, cell in row.items():
        if column not in _COLUMNS_THAT_ARE_NOT_AXES:
            codes[column] = set(cell.split(";")) - {""}
    return codes
