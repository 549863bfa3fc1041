"""Refusing a workbook that would exhaust the memory, before its reader holds each sheet as a whole grid."""

import re
from collections.abc import Iterable, Iterator
from typing import IO
from zipfile import ZipFile, ZipInfo

from ontology.tables.csv_text import MAX_FILE_BYTES
from ontology.tables.not_tables import TABLE_FORMATS
from ontology.tables.problems import refusal

_MOST_CELLS = 60_000_000
_CELLS_WORTH_A_CLOSER_LOOK = 1_000_000
_MOST_EXPANSION = 200
_BYTES_ANY_WORKBOOK_MAY_FILL = 10_000_000
_BLOCK_BYTES = 4 * 1024 * 1024
_OVERLAP_BYTES = 40
_LONGEST_ROW_BYTES = 1024 * 1024
_LETTERS = 26
_CELL_NAME = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})["']""")
_ROW_START = re.compile(rb"<(?:\w{1,9}:)?row\s")
_EMPTY_CELL = re.compile(rb"<(?:\w{1,9}:)?c\s[^<>]*+(?:(?<=/)>|>\s*+</(?:\w{1,9}:)?c>)")
_EMPTY_ROW = re.compile(rb"<(?:\w{1,9}:)?row\s[^<>]*+(?:(?<=/)>|>\s*+</(?:\w{1,9}:)?row>)")
# Such a cell or row follows the one before it, so an empty one can place it far away.
_UNNAMED_CELL_OR_ROW = re.compile(rb"<(?:\w{1,9}:)?(?:c|row)(?:\s(?![^<>]*?\br\s*=)[^<>]*+)?/?>")


def check_package(package: ZipFile, packed_size: int) -> None:
    """Take an .xlsx file's archive and size, and raise TableError unless it is safe to read."""
    if "xl/workbook.xml" not in package.namelist():
        raise refusal(f"This is a zip archive, but no workbook that can be read. Save it as {TABLE_FORMATS}.")
    _check_unpacked_size(package, packed_size)
    cells = 0
    for member in package.infolist():
        cells += _cells_held(package, member)
        if cells > _MOST_CELLS:
            raise refusal(
                "The sheets span too many cells. Delete stray cells far from the data, or save as CSV."
            )


def _check_unpacked_size(package: ZipFile, packed_size: int) -> None:
    unpacked_size = sum(member.file_size for member in package.infolist())
    believable_size = max(packed_size * _MOST_EXPANSION, _BYTES_ANY_WORKBOOK_MAY_FILL)
    if unpacked_size > min(believable_size, MAX_FILE_BYTES):
        raise refusal("The workbook unpacks to far more than a real one would. Save it as CSV.")


def _cells_held(package: ZipFile, member: ZipInfo) -> int:
    """The reader holds no cell that is only formatted. Leaving those out is slow, and seldom matters."""
    with package.open(member) as file:
        spanned = _cells_spanned(xml_blocks(file))
    if spanned <= _CELLS_WORTH_A_CLOSER_LOOK:
        return spanned
    with package.open(member) as file:
        if any(_UNNAMED_CELL_OR_ROW.search(block) for block in xml_blocks(file)):
            return spanned
    with package.open(member) as file:
        return _cells_spanned(_without_empty_cells(block) for block in xml_blocks(file))


def _without_empty_cells(block: bytes) -> bytes:
    return _EMPTY_ROW.sub(b"", _EMPTY_CELL.sub(b"", block))


def _cells_spanned(blocks: Iterable[bytes]) -> int:
    """The size of the grid that reaches the furthest column and row."""
    width = 1
    height = 0
    for block in blocks:
        if b"<!ENTITY" in block:
            raise refusal("The workbook defines XML entities, which no real one does.")
        cell_names = _CELL_NAME.findall(block)
        if cell_names:
            columns = {letters for letters, _row in cell_names}
            width = max(width, *(column_number(letters) for letters in columns))
            height = max(height, *(int(row) for _letters, row in cell_names))
    return width * height


def xml_blocks(file: IO[bytes]) -> Iterator[bytes]:
    """Take an XML file, and yield its bytes in blocks that end between rows.

    Where there are no rows they overlap, so that no name is missed between two.
    """
    rest = b""
    while fresh := file.read(_BLOCK_BYTES):
        block = rest + fresh
        last_rows = list(_ROW_START.finditer(block, max(len(block) - _LONGEST_ROW_BYTES, 0)))
        if last_rows:
            cut = last_rows[-1].start()
            yield block[:cut]
            rest = block[cut:]
        else:
            yield block
            rest = block[-_OVERLAP_BYTES:]
    yield rest


def column_number(letters: bytes) -> int:
    """Take a column's letters, and return its number: A is 1, and AA is 27."""
    number = 0
    for letter in letters.upper():
        number = number * _LETTERS + letter - ord("A") + 1
    return number
