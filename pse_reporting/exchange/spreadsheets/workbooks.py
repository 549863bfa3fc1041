"""Writing an Excel file in which every cell stays text."""

from collections.abc import Collection, Iterable, Sequence
from typing import IO

import xlsxwriter

CELL_LENGTH = 32_000  # This is a little under Excel's limit.
CONTINUED = " (continued)"
MOST_SHEET_ROWS = 1_048_575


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
