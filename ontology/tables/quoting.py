"""Telling a file in which quotation marks are only text from one in which they enclose cells."""

import re
from itertools import islice

from ontology.tables.csv_text import lines

# Text seldom has these, so many systems write such files with no quoting at all.
SEPARATORS_THAT_NEED_NO_QUOTING = "\t|"

_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')


def has_no_quoting(text: str, separator: str, header_row: int) -> bool:
    """Take a file's text, its separator and its header's row, and return whether nothing in it is quoted.

    That is so when a cell starts with a quotation mark that does not enclose it, and no line needs quoting
    to make a row.
    """
    if separator not in SEPARATORS_THAT_NEED_NO_QUOTING or '"' not in text or not header_row:
        return False
    rest = islice(lines(text), header_row - 1, None)
    header = _cells_of(next(rest, ""), separator)
    if any(_QUOTED_CELL.fullmatch(heading) for heading in header):
        return False
    has_stray_quote = False
    for line in rest:
        if '"' not in line:
            continue
        cells = _cells_of(line, separator)
        if _needs_quoting(cells, len(header)):
            return False
        if any(cell.startswith('"') and not _QUOTED_CELL.fullmatch(cell) for cell in cells):
            has_stray_quote = True
    return has_stray_quote


def _cells_of(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in line.split(separator)]


def _needs_quoting(cells: list[str], width: int) -> bool:
    """Whether the line has a doubled quotation mark, or a quotation round a separator or a line break."""
    if any(_QUOTED_CELL.fullmatch(cell) and '""' in cell[1:-1] for cell in cells):
        return True
    has_open_quotation = any(cell.count('"') % 2 for cell in cells)
    return has_open_quotation and len(cells) != width
