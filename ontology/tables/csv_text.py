"""Turning the text of a CSV file into cells, and cells into a CSV file."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal, Protocol

MAX_FILE_BYTES = 2_000_000_000
ZIP_SIGNATURE = b"PK\x03\x04"

_CHARACTERS_A_PIECE = 64_000
_OLD_EXCEL_SIGNATURE = b"\xd0\xcf\x11\xe0"
# Spreadsheets run a cell that starts like this. An apostrophe in front keeps it text.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")

csv.field_size_limit(MAX_FILE_BYTES)


class Writable(Protocol):
    """Anything that takes text, as an open file or a response does."""

    def write(self, text: str, /) -> object:
        """Take a piece of text. What it returns is ignored."""


def is_workbook(data: bytes) -> bool:
    """Take a file's bytes, and return whether they start as an Excel workbook does."""
    return data.startswith((ZIP_SIGNATURE, _OLD_EXCEL_SIGNATURE))


def raw_records(text: str, separator: str, *, strict: bool, quoted: bool = True) -> Iterator[list[str]]:
    """Take CSV text and its separator, and yield each row's cells as they were written.

    With `strict`, a misplaced quotation mark raises `csv.Error`. Without `quoted`, they are all text.
    """
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    return csv.reader(lines(text), delimiter=separator, skipinitialspace=True, strict=strict, quoting=quoting)


def records(text: str, separator: str, *, strict: bool, quoted: bool = True) -> Iterator[list[str]]:
    """Take what `raw_records` takes, and yield each row's cells after `clean`."""
    for cells in raw_records(text, separator, strict=strict, quoted=quoted):
        yield [clean(cell) for cell in cells]


def clean(cell: str) -> str:
    """Take a cell, and return it trimmed, in composed Unicode, and without the guard before a formula."""
    cell = unicodedata.normalize("NFC", cell).strip()
    if cell.startswith("'") and _FORMULA.match(cell):
        return cell[1:]
    return cell


def write_table(out: Writable, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Take headings and rows, and write them to `out` as CSV that no spreadsheet runs. Returns nothing."""
    for piece in table_in_pieces(columns, rows):
        out.write(piece)


def table_in_pieces(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Take headings and rows, and yield the text that `write_table` writes, some whole rows at a time."""
    piece = io.StringIO()
    plain_writer = csv.writer(piece)
    quoting_writer = csv.writer(piece, quoting=csv.QUOTE_ALL)
    for row in chain([columns], rows):
        # Many spreadsheets also end a cell at a semicolon, unless it is in quotation marks.
        has_a_semicolon = ";" in "".join(map(str, row))
        writer = quoting_writer if has_a_semicolon else plain_writer
        writer.writerow([cell and _kept_as_text(cell) for cell in row])
        if piece.tell() >= _CHARACTERS_A_PIECE:
            yield piece.getvalue()
            piece.seek(0)
            piece.truncate()
    if piece.tell():
        yield piece.getvalue()


def lines(text: str) -> Iterator[str]:
    """Take text, and yield one line at a time, since a StringIO would take four bytes for each character."""
    for found in _LINE.finditer(text):
        line = found[1]
        trimmed = line.rstrip(" ")
        # Spaces typed after a row's closing quote would be an error to the strict reader.
        if trimmed.endswith('"'):
            line = trimmed
        yield line + "\n"


def _kept_as_text(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    if _FORMULA.match(str(cell)):
        return f"'{cell}"
    return cell
