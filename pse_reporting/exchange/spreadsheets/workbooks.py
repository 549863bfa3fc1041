"""Writing an Excel file, in which a date is a date and everything else stays text."""

from collections.abc import Collection, Iterable, Sequence
from datetime import date, time
from typing import IO

import xlsxwriter

from ontology.tables import ABOUT_SHEET

CELL_LENGTH = 32_000  # This is a little under Excel's limit.
CONTINUED = " (continued)"
MOST_SHEET_ROWS = 1_048_575
_COLUMN_WIDTH = 16  # Excel shows a date as "####" in a column of its usual width.
_FIRST_DAY_OF_EXCEL = date(1900, 3, 1)  # Programs disagree on the days before this.

Cell = str | date | time


def write_workbook(
    out: IO[bytes],
    columns: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    may_be_long: Collection[str],
    about: str,
) -> None:
    """Text too long for a cell runs on in a column at the right, which the import joins again."""
    long_positions = [position for position, heading in enumerate(columns) if heading in may_be_long]
    headings = [*columns, *(columns[position] + CONTINUED for position in long_positions)]
    with xlsxwriter.Workbook(out, {"constant_memory": True}) as workbook:
        as_day = workbook.add_format({"num_format": "yyyy-mm-dd"})
        as_time = workbook.add_format({"num_format": "hh:mm"})
        as_heading = workbook.add_format({"bold": True})
        sheet = workbook.add_worksheet("Reports")
        workbook.add_worksheet(ABOUT_SHEET).write_string(0, 0, about)
        sheet.freeze_panes(1, 0)
        sheet.set_column(0, len(headings) - 1, _COLUMN_WIDTH)
        for position, heading in enumerate(headings):
            sheet.write_string(0, position, heading, as_heading)

        for number, row in enumerate(rows, start=1):
            continuations = [str(row[position])[CELL_LENGTH:] for position in long_positions]
            for position, cell in enumerate([*row, *continuations]):
                if isinstance(cell, date) and cell >= _FIRST_DAY_OF_EXCEL:
                    sheet.write_datetime(number, position, cell, as_day)
                elif isinstance(cell, time):
                    sheet.write_datetime(number, position, cell, as_time)
                elif cell:
                    sheet.write_string(number, position, str(cell)[:CELL_LENGTH])
