"""Reading the sheets of an Excel file as text, as they look to someone who has it open."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from decimal import Decimal
from functools import partial

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from ontology.tables.csv_text import ZIP_SIGNATURE
from ontology.tables.files import TableFile
from ontology.tables.formulas import sheets_with_uncalculated_formulas
from ontology.tables.grids import Grid, Records
from ontology.tables.problems import TableError, refusal
from ontology.tables.workbook_limits import check_package
from ontology.tables.zero_padding import PaddedCells, padded_cells
from ontology.text import squash

# A spreadsheet keeps no more than this. Further digits are only noise from binary fractions.
_DIGITS_KEPT = 15
# A sheet of this name says what the others hold, so nobody expects it to be read.
ABOUT_SHEET = "About this file"


@dataclass(frozen=True)
class _Worksheet:
    cells: CalamineSheet
    padded: PaddedCells
    is_hidden: bool
    has_uncalculated_formula: bool

    def rows(self) -> Iterator[list[str]]:
        """Each row from the sheet's first, with its cells from the first column that is used."""
        if not self.cells.height:
            return
        rows: Iterator[Sequence[object]] = self.cells.iter_rows(preserve_errors=True)
        for row, values in enumerate(rows):
            texts = [_as_text(value) for value in values]
            for column, padding in self.padded.get(row, {}).items():
                position = column - self._first_column
                if 0 <= position < len(values):
                    texts[position] = padding.shown(values[position]) or texts[position]
            yield texts

    def filled_rows(self, header_row: int) -> Iterator[list[str]]:
        """The rows, with each cell that is merged down a column under the header repeated in all of them."""
        merges = self._merges_below(header_row)
        carried: dict[int, tuple[str, int]] = {}  # A merged cell's text and last row, by its position.
        for row, texts in enumerate(self.rows()):
            # A row with nothing of its own only makes the one above it taller.
            if any(texts):
                for position, (text, last_row) in carried.items():
                    if row <= last_row:
                        texts[position] = text
            for position, last_row in merges.get(row, []):
                if 0 <= position < len(texts):
                    carried[position] = (texts[position], last_row)
            yield texts

    def _merges_below(self, header_row: int) -> dict[int, list[tuple[int, int]]]:
        """The position and last row of each merged cell, by its first row."""
        merges = defaultdict(list)
        for (first_row, column), (last_row, _last_column) in self.cells.merged_cell_ranges:
            if header_row <= first_row < last_row:
                merges[first_row].append((column - self._first_column, last_row))
        return merges

    @property
    def _first_column(self) -> int:
        _first_row, first_column = self.cells.start or (0, 0)
        return first_column


def workbook_grids(
    file: TableFile, find: Callable[[Records], Grid], headings_of: Callable[[Grid], list[str]]
) -> dict[str, Grid]:
    """Take a workbook, a way to find a sheet's header and a way to name its columns, and return its grids.

    Those are the sheet whose header fits best and any with the same headings, such as one for each year.
    They come by name, but a lone one has none. The sheets that are left out are remarked on.
    """
    grids = {}
    for sheet in _visible_sheets(file):
        grid = find(sheet.rows)
        if grid.header:
            grids[sheet.cells.name] = replace(grid, records=partial(sheet.filled_rows, grid.header_row))
    if not grids:
        raise refusal("The file is empty.")

    def spellings_of(grid: Grid) -> list[str]:
        return [squash(heading) for heading in headings_of(grid)]

    best = max(grids.values(), key=lambda grid: grid.fit)
    alike = {name: grid for name, grid in grids.items() if spellings_of(grid) == spellings_of(best)}
    others = [name for name in grids if name not in alike and name != ABOUT_SHEET]
    if others:
        file.remark(f"Sheets with other headings were not read: {', '.join(others)}.")
    return alike if len(alike) > 1 else {"": best}


def every_row(file: TableFile) -> Iterator[list[str]]:
    """Take a workbook, and yield the rows of all its sheets, hidden or not."""
    for sheet in _sheets_of(file):
        yield from sheet.rows()


def _visible_sheets(file: TableFile) -> list[_Worksheet]:
    sheets = _sheets_of(file)
    hidden = [sheet.cells.name for sheet in sheets if sheet.is_hidden and sheet.cells.height]
    visible = [sheet for sheet in sheets if not sheet.is_hidden and sheet.cells.height]
    if hidden and not visible:
        raise refusal(f"Only hidden sheets have anything in them: {', '.join(hidden)}. Unhide one.")
    if hidden:
        file.remark(f"Hidden sheets were not read: {', '.join(hidden)}. To have one read, unhide it.")
    uncalculated = [sheet.cells.name for sheet in visible if sheet.has_uncalculated_formula]
    if uncalculated:
        file.remark(
            f"Formulas with no saved result are read as empty, in these sheets: {', '.join(uncalculated)}. "
            "To get their results, open the file in a spreadsheet and save it."
        )
    return visible


def _sheets_of(file: TableFile) -> list[_Worksheet]:
    try:
        return _open_sheets(file.data)
    except TableError:
        raise
    except Exception:  # The archive and the readers each raise many kinds.
        raise refusal("The workbook is damaged or has a password. Save it again as .xlsx or CSV.") from None


def _open_sheets(data: bytes) -> list[_Worksheet]:
    if data.startswith(ZIP_SIGNATURE):
        check_package(zipfile.ZipFile(io.BytesIO(data)), packed_size=len(data))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    padded = padded_cells(data)
    uncalculated = sheets_with_uncalculated_formulas(data)
    sheets = []
    for about in workbook.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            cells = workbook.get_sheet_by_name(about.name, load_merged_cells=True)
            is_hidden = about.visible != SheetVisibleEnum.Visible
            sheets.append(
                _Worksheet(cells, padded.get(about.name, {}), is_hidden, about.name in uncalculated)
            )
    return sheets


def _as_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, float):
        return _number_as_text(value)
    if isinstance(value, CellError):
        return value.value
    return str(value)


def _number_as_text(number: float) -> str:
    rounded = f"{number:.{_DIGITS_KEPT}g}"
    return str(int(Decimal(rounded))) if number.is_integer() else rounded
