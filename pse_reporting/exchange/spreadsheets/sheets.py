"""A spreadsheet of reports, whatever its headings, read one row at a time and as often as needed."""

import csv
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from ontology.tables import (
    MAX_ROWS_ABOVE_HEADER,
    SEPARATORS,
    Problem,
    Row,
    TableError,
    clean,
    decode,
    records,
    refusal,
    swallowed_rows,
)
from ontology.text import squash
from pse_reporting.exchange.spreadsheets.workbooks import (
    CELL_LENGTH,
    CONTINUED,
    cells_of,
    is_workbook,
    open_sheets,
)
from pse_reporting.limits import HEADING_LENGTH, IMPORT_COLUMNS, IMPORT_ROWS

Records = Callable[[], Iterator[list[str]]]
_HEADING_SHOWN = 40


@dataclass(frozen=True)
class _Part:
    """One sheet of a workbook, or a CSV file as one separator would split it."""

    name: str
    records: Records
    header_row: int
    headings: list[str]
    fit: tuple[int, int]


class Sheet:
    def __init__(self, data: bytes, familiar: Collection[str]) -> None:
        """`familiar` headings, squashed, help to find the header."""
        self._separator = ""
        if is_workbook(data):
            parts = [
                _find_header(name, partial(cells_of, sheet), familiar)
                for name, sheet in open_sheets(data).items()
            ]
            best = max(parts, key=lambda part: part.fit)
            # Such as a sheet for each year.
            alike = [
                part for part in parts if list(map(squash, part.headings)) == list(map(squash, best.headings))
            ]
            self._parts = [replace(part, headings=best.headings) for part in alike]
            self.skipped = [part.name for part in parts if part.headings and part not in alike]
        else:
            text = decode(data).replace("\0", "")
            tried = {
                s: _find_header("", partial(records, text[:1_000_000], s, strict=False), familiar)
                for s in SEPARATORS
            }
            self._separator, best = max(tried.items(), key=lambda each: each[1].fit)
            self._parts = [
                _Part(
                    "",
                    partial(records, text, self._separator, strict=True),
                    best.header_row,
                    best.headings,
                    best.fit,
                )
            ]
            self.skipped = []
            if text.count("\n") + text.count("\r") > IMPORT_ROWS:
                self._check_length(records(text, self._separator, strict=False, cleaned=False))
        if not best.headings:
            raise refusal("The file is empty.")
        if len(best.headings) > IMPORT_COLUMNS:
            raise refusal(f"The file has more than {IMPORT_COLUMNS:,} columns.")
        overlong = [
            Problem(
                best.header_row,
                heading[:_HEADING_SHOWN],
                f"Shorten this heading to {HEADING_LENGTH:,} characters.",
            )
            for heading in best.headings
            if len(heading) > HEADING_LENGTH
        ]
        if overlong:
            raise TableError(overlong)
        self.header_row = best.header_row
        self._continued = [name for name in best.headings if name + CONTINUED in best.headings]
        self.headings = [
            name
            for name in best.headings
            if name and name not in [each + CONTINUED for each in self._continued]
        ]

    @staticmethod
    def _check_length(raw: Iterator[list[str]]) -> None:
        if next(islice(filter(None, raw), IMPORT_ROWS + MAX_ROWS_ABOVE_HEADER, None), None):
            raise refusal(f"The file has more than {IMPORT_ROWS:,} rows. Split it.")

    def rows(self, problems: list[Problem]) -> Iterator[Row]:
        for part in self._parts:
            number, header = part.header_row, next(islice(part.records(), part.header_row - 1, None))
            where = part.name if len(self._parts) > 1 else ""
            try:
                for cells in islice(part.records(), part.header_row, None):
                    number += 1
                    if cells == header or not any(
                        character.isalnum() for cell in cells for character in cell
                    ):
                        continue
                    if self._separator and any(cells[len(part.headings) :]):
                        problems.append(
                            Problem(
                                number,
                                "",
                                "There are more cells than headings. Put quotes "
                                "round text that has a separator.",
                            )
                        )
                    if self._separator and swallowed_rows(cells, self._separator):
                        problems.append(
                            Problem(number, "", "A stray quotation mark joins this row to the next ones.")
                        )
                    named = dict(zip(part.headings, cells, strict=False))
                    if any(
                        cell.strip() for name, cell in zip(part.headings, cells, strict=False) if not name
                    ):
                        problems.append(
                            Problem(number, "", "A filled cell has no heading. Give its column one.", where)
                        )
                    for name in self._continued:
                        if rest := named.get(name + CONTINUED):
                            named[name] += rest if len(named[name]) >= CELL_LENGTH else f" {rest}"
                    if not self._separator:
                        named = {name: clean(cell) for name, cell in named.items()}
                    yield Row(number, named, where)
            except csv.Error:
                raise TableError(
                    [*problems, Problem(number + 1, "", "A quotation mark is not closed, or not doubled.")]
                ) from None


def _find_header(name: str, source: Records, familiar: Collection[str]) -> _Part:
    """The row with the most familiar headings, or else the first of the fullest rows of words."""
    top = [[cell.strip() for cell in cells] for cells in islice(source(), MAX_ROWS_ABOVE_HEADER + 2)]

    def fit(cells: list[str]) -> tuple[int, int]:
        short = {squash(cell) for cell in cells[:IMPORT_COLUMNS] if len(cell) < 300} - {""}
        known = len(short.intersection(familiar))
        return known if known > 1 or len(short) < 2 else 0, sum(not word[0].isdigit() for word in short)

    if not any(map(any, top)):
        return _Part(name, source, 0, [], (0, 0))
    fits = list(map(fit, top))
    row = (
        fits.index(max(fits))
        if max(fits)[0]
        else next(n for n, own in enumerate(fits) if 1.5 * own[1] >= max(fits)[1])
    )
    if row + 1 < len(top) and _is_lower_header(top[row], top[row + 1], familiar):
        row += 1
    above = top[row - 1] if row and sum(map(bool, top[row - 1])) > 1 else []
    headings = _headings(top[row], above)
    filled = {n for cells in top[row + 1 :] for n, cell in enumerate(cells) if cell}
    headings = [own or (f"Column {n + 1}" if n in filled else "") for n, own in enumerate(headings)]
    return _Part(name, source, row + 1, headings, max(fits))


def _is_lower_header(upper: list[str], lower: list[str], familiar: Collection[str]) -> bool:
    """Merged cells leave gaps in the upper row, over words in the lower."""
    if sum(bool(cell) and squash(over) in familiar for over, cell in zip(upper, lower, strict=False)) > 1:
        return False  # it is the first report
    under_gaps = any(cell and not over for over, cell in zip(upper, lower, strict=False))
    return under_gaps and not any(map(str.isdigit, "".join(lower))) and max(map(len, lower)) < 60


def _headings(cells: list[str], above: list[str]) -> list[str]:
    """A repeated heading takes its group's name from the row above, or a number."""
    seen: Counter[str] = Counter()
    headings, group = [], ""
    for position, cell in enumerate(cells):
        over = above[position] if position < len(above) else ""
        group, heading = over or group, " ".join((cell or over).split())
        seen[squash(heading)] += 1
        if heading and seen[squash(heading)] > 1:
            grouped = f"{group}: {heading}"
            heading = grouped if group and grouped not in headings else f"{heading} ({seen[squash(heading)]})"
        headings.append(heading)
    return headings
