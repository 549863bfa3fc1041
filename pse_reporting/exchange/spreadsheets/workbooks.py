"""Excel files: reading their sheets as text, and writing one in which every cell stays text."""

import io
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, time
from typing import IO

import xlsxwriter
from python_calamine import CalamineSheet, CalamineWorkbook

from ontology.tables import TableError, refusal
from ontology.tables.csv_text import ZIP_SIGNATURE
from pse_reporting.exchange.spreadsheets.workbook_limits import check_package

CELL_LENGTH = 32_000  # This is a little under Excel's limit.
CONTINUED = " (continued)"
MOST_SHEET_ROWS = 1_048_575


def open_sheets(data: bytes) -> dict[str, CalamineSheet]:
    """A workbook's sheets, by name."""
    try:
        if data.startswith(ZIP_SIGNATURE):
            check_package(zipfile.ZipFile(io.BytesIO(data)), packed_size=len(data))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        return {
            name: workbook.get_sheet_by_name(name, load_merged_cells=False) for name in workbook.sheet_names
        }
    except TableError:
        raise
    except Exception:  # The archive and the reader each raise many kinds.
        raise refusal("The workbook is damaged or has a password. Save it again as .xlsx or CSV.") from None


def cells_of(sheet: CalamineSheet) -> Iterator[list[str]]:
    if not sheet.height:
        return
    for row in sheet.iter_rows():
        yield [_as_text(cell) for cell in row]


def _as_text(cell: object) -> str:
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell)


def write_workbook(
    out: IO[bytes], columns: Sequence[str], rows: Iterable[Sequence[str]], *, may_be_long: Collection[str]
) -> None:
    """Text too long for a cell runs on in a column at the right, which the import joins again."""
    long_positions = [position for position, heading in enumerate(columns) if heading in may_be_long]
    continuation_headings = [columns[position] + CONTINUED for position in long_positions]
    with xlsxwriter.Workbook(out, {"constant_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Reports")
        sheet.freeze_panes(1, 0)
        for position, heading in enumerate([*columns, *continuation_headings]):
            sheet.write_string(0, position, heading)
        for number, row in enumerate(rows, start=1):
            continuations = [row[position][CELL_LENGTH:] for position in long_positions]
            for position, cell in enumerate([*row, *continuations]):
                if cell:
                    sheet.write_string(number, position, cell[:CELL_LENGTH])
