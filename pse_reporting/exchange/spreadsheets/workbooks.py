"""Excel files: reading their sheets as text, and writing one in which every cell stays text."""

import io
import re
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, time
from typing import IO

import xlsxwriter
from python_calamine import CalamineSheet, CalamineWorkbook

from ontology.tables import MAX_FILE_BYTES, TableError, refusal

CELL_LENGTH = 32_000  # a little under Excel's limit
CONTINUED = " (continued)"
MOST_SHEET_ROWS = 1_048_575
_MOST_CELLS = 60_000_000
_MOST_EXPANSION = 200
_CELL_NAME = re.compile(rb"""\br\s*=\s*["']([A-Za-z]{0,9})(\d{1,12})["']""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def open_sheets(data: bytes) -> dict[str, CalamineSheet]:
    try:
        if data.startswith(b"PK"):
            _check_package(zipfile.ZipFile(io.BytesIO(data)), len(data))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names
        }
    except TableError:
        raise
    except Exception:  # many kinds, from the archive and from the reader
        raise refusal("The workbook is damaged or has a password. Save it again as .xlsx or CSV.") from None


def _check_package(package: zipfile.ZipFile, size: int) -> None:
    """The reader holds a whole sheet as a grid, so one far-off cell or a packed bomb could
    exhaust the memory."""
    if "xl/workbook.xml" not in package.namelist():
        raise refusal("This kind of file cannot be read. Save it as .xlsx or CSV.")
    if sum(member.file_size for member in package.infolist()) > min(
        MAX_FILE_BYTES, max(size * _MOST_EXPANSION, 10**7)
    ):
        raise refusal("The workbook unpacks to far more than a real one would. Save it as CSV.")
    cells = 0
    for member in package.infolist():
        width = height = 0
        with package.open(member) as file:
            tail = b""
            while block := file.read(1 << 22):
                if b"<!ENTITY" in (block := tail + block):
                    raise refusal("The workbook defines XML entities, which no real one does.")
                if names := _CELL_NAME.findall(block):
                    letters = max(
                        (letters for letters, _ in names), key=lambda each: (len(each), each.upper())
                    )
                    width = max(
                        width, sum(26**n * (c - 64) for n, c in enumerate(reversed(letters.upper()))), 1
                    )
                    height = max(height, *(int(row) for _, row in names))
                tail = block[-40:]
        if (cells := cells + width * height) > _MOST_CELLS:
            raise refusal(
                "The sheets span too many cells. Delete stray cells far from the data, or save as CSV."
            )


def cells_of(sheet: CalamineSheet) -> Iterator[list[str]]:
    return ([_text(cell) for cell in row] for row in (sheet.iter_rows() if sheet.height else ()))


def _text(cell: object) -> str:
    if isinstance(cell, date | time):
        return cell.isoformat()
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def write_workbook(
    out: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[str]], *, may_be_long: Collection[str]
) -> None:
    """Text too long for a cell runs on in a column at the right, which the import joins again."""
    with xlsxwriter.Workbook(out, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Reports")
        long = [n for n, name in enumerate(columns) if name in may_be_long]
        sheet.freeze_panes(1, 0)
        for position, heading in enumerate([*columns, *(columns[n] + CONTINUED for n in long)]):
            sheet.write_string(0, position, heading)
        for number, row in enumerate(rows, start=1):
            for position, cell in enumerate([*row, *(row[n][CELL_LENGTH:] for n in long)]):
                if cell:
                    sheet.write_string(number, position, cell[:CELL_LENGTH])
