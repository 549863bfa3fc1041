"""Refusing a workbook that would exhaust the memory, before its reader holds each sheet as a whole grid."""

import re
from collections.abc import Iterator
from typing import IO
from zipfile import ZipFile

from ontology.tables import MAX_FILE_BYTES, refusal

_MOST_CELLS = 60_000_000
_MOST_EXPANSION = 200
_BYTES_ANY_WORKBOOK_MAY_FILL = 10_000_000
_BLOCK_BYTES = 4 * 1024 * 1024
_OVERLAP_BYTES = 40
_LETTERS = 26
_CELL_NAME = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})["']""")


def check_package(package: ZipFile, packed_size: int) -> None:
    if "xl/workbook.xml" not in package.namelist():
        raise refusal("This kind of file cannot be read. Save it as .xlsx or CSV.")
    _check_unpacked_size(package, packed_size)
    cells = 0
    for member in package.infolist():
        with package.open(member) as file:
            cells += _cells_spanned(file)
        if cells > _MOST_CELLS:
            raise refusal(
                "The sheets span too many cells. Delete stray cells far from the data, or save as CSV."
            )


def _check_unpacked_size(package: ZipFile, packed_size: int) -> None:
    unpacked_size = sum(member.file_size for member in package.infolist())
    believable_size = max(packed_size * _MOST_EXPANSION, _BYTES_ANY_WORKBOOK_MAY_FILL)
    if unpacked_size > min(believable_size, MAX_FILE_BYTES):
        raise refusal("The workbook unpacks to far more than a real one would. Save it as CSV.")


def _cells_spanned(file: IO[bytes]) -> int:
    """The size of the grid that reaches the file's furthest column and row."""
    width = 1
    height = 0
    for block in _overlapping_blocks(file):
        if b"<!ENTITY" in block:
            raise refusal("The workbook defines XML entities, which no real one does.")
        cell_names = _CELL_NAME.findall(block)
        if cell_names:
            columns = {letters for letters, _row in cell_names}
            width = max(width, *(_column_number(letters) for letters in columns))
            height = max(height, *(int(row) for _letters, row in cell_names))
    return width * height


def _overlapping_blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Each block repeats the end of the last, so that no cell's name is missed between two."""
    overlap = b""
    while fresh := file.read(_BLOCK_BYTES):
        block = overlap + fresh
        yield block
        overlap = block[-_OVERLAP_BYTES:]


def _column_number(letters: bytes) -> int:
    """Column A is 1, and column AA is 27."""
    number = 0
    for letter in letters.upper():
        number = number * _LETTERS + letter - ord("A") + 1
    return number
