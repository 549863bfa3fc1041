"""Finding the header in a grid of cells, and checking the rows under it."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import partial
from itertools import islice
from typing import NamedTuple

from ontology.tables.csv_text import records
from ontology.tables.not_tables import NotATableError, other_kind_of_file
from ontology.tables.problems import Problem, TableError
from ontology.tables.quoting import has_no_quoting
from ontology.text import squash

MAX_ROWS_ABOVE_HEADER = 50
LONGEST_FAMILIAR_HEADING = 299

_SEPARATORS = ",;\t|"
_ROWS_OF_A_HEADER = 2
_CHARACTERS_SEARCHED = 1_000_000
# A header may leave some columns unnamed, so a row under it can have this many times as many words.
_FULLER_THAN_HEADER = 1.5
_LIKENESS_OF_A_MISSPELLING = 0.9
_FEWEST_CELLS_TO_TELL_A_ROW = 3
_LONGEST_ID_COMPARED = 100

Records = Callable[[], Iterator[list[str]]]  # Each call starts again from the first row.


class Fit(NamedTuple):
    """How much a row looks like a header. The greater of two fits is the likelier.

    It takes the number of familiar headings in the row, and the number of its cells that are words.
    """

    familiar: int
    words: int = 0


FitOf = Callable[[list[str]], Fit]


@dataclass(frozen=True)
class Grid:
    """The cells of a CSV file or of one sheet, with its header found.

    It takes the source of its rows, its first rows (trimmed), the header's row number (0 if the grid is
    empty), the best fit of any row, and the separator, which a workbook's sheet lacks.
    """

    records: Records
    top: list[list[str]]
    header_row: int
    fit: Fit
    separator: str = ""

    @property
    def header(self) -> list[str]:
        """Return the cells of the header, or none for an empty grid."""
        if not self.header_row:
            return []
        return self.top[self.header_row - 1]

    @property
    def looks_like_a_table(self) -> bool:
        """Return whether it has a familiar heading, or else columns that most of its first rows keep to."""
        if self.fit.familiar or not self.separator:
            return True
        width = len(self.header)
        rows = [cells for cells in self.top[self.header_row :] if any(cells)]
        as_wide = [cells for cells in rows if len(cells) == width]
        return width > 1 and len(as_wide) * 2 >= len(rows)

    def checked_rows(self, problems: list[Problem]) -> Iterator[tuple[int, list[str]]]:
        """Take a list to add problems to, and yield the number and the cells of each row under the header.

        Blank rows and repeats of the header are skipped. A broken quotation raises TableError, with the
        problems so far, since nothing after it can be trusted.
        """
        header: list[str] = []
        number = 0
        try:
            for number, cells in enumerate(self.records(), start=1):
                if number <= self.header_row:
                    header = cells
                    continue
                if cells == header or _is_blank(cells):
                    continue
                if self.separator:
                    problems += _splitting_problems(number, cells, len(self.header), self.separator)
                yield number, cells
        except csv.Error:
            unclosed = Problem(number + 1, "", "A quotation mark is not closed, or not doubled.")
            raise TableError([*problems, unclosed]) from None


def find_grid(source: Records, fit_of: FitOf) -> Grid:
    """Take a source of rows and a way to judge one, and return the grid with its likeliest header.

    That is the first row with the best fit. If no heading is familiar, it is the first of the fullest rows.
    """
    top = []
    for cells in islice(source(), MAX_ROWS_ABOVE_HEADER + _ROWS_OF_A_HEADER):
        top.append([cell.strip() for cell in cells])
    if not any(any(cells) for cells in top):
        return Grid(source, top, header_row=0, fit=Fit(familiar=0))
    fits = [fit_of(cells) for cells in top]
    best = max(fits)
    if best.familiar:
        position = fits.index(best)
    else:
        is_full = [fit.words * _FULLER_THAN_HEADER >= best.words for fit in fits]
        position = is_full.index(True)
    return Grid(source, top, header_row=position + 1, fit=best)


def find_csv_grid(text: str, fit_of: FitOf) -> Grid:
    """Take CSV text and a way to judge a row, and return the grid by the separator whose header fits best.

    A web page, or another kind of file that can be told by its start, raises NotATableError.
    """
    if other_kind_of_file(text):
        raise NotATableError(text)
    opening = text[:_CHARACTERS_SEARCHED]
    grids = []
    for separator in _SEPARATORS:
        # The opening may end inside a quotation, and a wrong separator misplaces quotation marks.
        trial = find_grid(partial(records, opening, separator, strict=False), fit_of)
        whole_text = partial(records, text, separator, strict=True)
        grids.append(Grid(whole_text, trial.top, trial.header_row, trial.fit, separator))
    best = max(grids, key=lambda grid: grid.fit)
    if has_no_quoting(text, best.separator, best.header_row):
        unquoted = partial(records, text, best.separator, strict=True, quoted=False)
        return replace(find_grid(unquoted, fit_of), separator=best.separator)
    return best


def misspelt_headings(unknown: Iterable[str], absent: Iterable[str], header_row: int) -> list[Problem]:
    """Take headings that were not understood, the names of absent columns, and the header's row number.

    Return a problem for each heading that is nearly one of those names.
    """
    names = {squash(name): name for name in absent}
    problems = []
    for heading in unknown:
        for near in get_close_matches(squash(heading), names, n=1, cutoff=_LIKENESS_OF_A_MISSPELLING):
            message = f"If this means “{names[near]}”, spell it so. If not, rename it."
            problems.append(Problem(header_row, heading, message))
    return problems


def _is_blank(cells: list[str]) -> bool:
    """A ruled line of dashes counts as blank too."""
    return not any(character.isalnum() for cell in cells for character in cell)


def _splitting_problems(number: int, cells: list[str], width: int, separator: str) -> list[Problem]:
    problems = []
    if any(cells[width:]):
        message = "There are more cells than headings. Put quotes round text that has a separator."
        problems.append(Problem(number, "", message))
    if _has_swallowed_rows(cells, separator):
        problems.append(Problem(number, "", "A stray quotation mark joins this row to the next ones."))
    return problems


def _has_swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a line inside a cell looks like a row: it has as many cells, and an id of the same shape."""
    if len(cells) < _FEWEST_CELLS_TO_TELL_A_ROW or not any("\n" in cell for cell in cells):
        return False
    row_id = cells[0]
    if not any(character.isdigit() for character in row_id):
        return False
    shape_of_id = re.sub(r"\d+", r"\\d+", re.escape(row_id[:_LONGEST_ID_COMPARED]))
    for cell in cells:
        for line in cell.split("\n")[1:]:
            inner_cells = line.split(separator)
            if len(inner_cells) == len(cells) and re.fullmatch(shape_of_id, inner_cells[0]):
                return True
    return False
