"""Telling the header of a sheet from another system, and giving each of its columns one distinct heading."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from ontology.tables.grids import LONGEST_FAMILIAR_HEADING, Fit, Grid
from ontology.text import squash
from pse_reporting.limits import IMPORT_COLUMNS

_LONGEST_LOWER_HEADING = 59


def header_fit(familiar: Collection[str], cells: list[str]) -> Fit:
    """How much a row looks like the header. The `familiar` headings are squashed."""
    spellings = {squash(cell) for cell in cells[:IMPORT_COLUMNS] if len(cell) <= LONGEST_FAMILIAR_HEADING}
    spellings.discard("")
    familiar_count = len(spellings.intersection(familiar))
    if familiar_count == 1 and len(spellings) > 1:
        familiar_count = 0  # One familiar word among others may be a report's value, or part of a title.
    words = [spelling for spelling in spellings if not spelling[0].isdigit()]
    return Fit(familiar=familiar_count, words=len(words))


def with_lowest_header(grid: Grid, familiar: Collection[str]) -> Grid:
    """Where a header takes two rows, the lower one names the columns."""
    rows_below = grid.top[grid.header_row :]
    if grid.header and rows_below and _is_lower_header(grid.header, rows_below[0], familiar):
        return replace(grid, header_row=grid.header_row + 1)
    return grid


def headings_of(grid: Grid) -> list[str]:
    """A heading for each cell of the header. It is empty only where the column seems empty too."""
    headings = _distinct_headings(grid.header, _group_names(grid))
    rows_below = grid.top[grid.header_row :]
    for position, heading in enumerate(headings):
        if not heading and any(_cell_at(position, cells) for cells in rows_below):
            headings[position] = f"Column {position + 1}"
    return headings


def _is_lower_header(upper: list[str], lower: list[str], familiar: Collection[str]) -> bool:
    """Merged cells leave gaps in the upper row, over words in the lower."""
    pairs = list(zip(upper, lower, strict=False))
    values_of_familiar_columns = [below for above, below in pairs if below and squash(above) in familiar]
    if len(values_of_familiar_columns) > 1:
        return False  # The lower row is the first report.
    fills_a_gap = any(below and not above for above, below in pairs)
    has_digits = any(character.isdigit() for character in "".join(lower))
    is_brief = all(len(cell) <= _LONGEST_LOWER_HEADING for cell in lower)
    return fills_a_gap and is_brief and not has_digits


def _group_names(grid: Grid) -> list[str]:
    """The row above the header, unless it has one cell at most, as a title does."""
    if grid.header_row <= 1:
        return []
    rows_above = grid.top[: grid.header_row - 1]
    row_above = rows_above[-1]
    filled = [cell for cell in row_above if cell]
    return row_above if len(filled) > 1 else []


def _distinct_headings(header: list[str], group_names: list[str]) -> list[str]:
    """A repeated heading takes its group's name from the row above, or a number."""
    headings: list[str] = []
    uses: Counter[str] = Counter()
    group = ""
    for position, cell in enumerate(header):
        above = _cell_at(position, group_names)
        group = above or group  # A merged cell has its text in its first column only.
        heading = " ".join((cell or above).split())
        spelling = squash(heading)
        uses[spelling] += 1
        if heading and uses[spelling] > 1:
            with_group = f"{group}: {heading}"
            can_take_group = group and with_group not in headings
            heading = with_group if can_take_group else f"{heading} ({uses[spelling]})"
        headings.append(heading)
    return headings


def _cell_at(position: int, cells: list[str]) -> str:
    return cells[position] if position < len(cells) else ""
