"""What spreadsheets do to ids, which they take for numbers or dates."""

import re

_WHOLE_NUMBER_WITH_DECIMALS = re.compile(r"(?P<whole>[1-9][0-9]*|0)\.0{1,2}")
_LONG_NUMBER = re.compile(r"[1-9][0-9]{14}(?P<rest>[0-9]+)")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_MANGLED = re.compile(
    r"[0-9](?:[.,][0-9]+)?[Ee]\+[0-9]{2,3}"  # 1.2E+11
    r"|[0-9][.,][0-9]+[Ee][0-9]{2}"  # 1.2E11
    rf"|[0-9]{{1,2}}-{_MONTH}|{_MONTH}-[0-9]{{2}}"  # 3-1 was taken for a date.
    r"|#{3,}"  # The column was too narrow.
)


def plain_id(cell: str) -> str:
    """Take a cell that holds an id, and return the id, so that "17.0" is "17"."""
    number = _WHOLE_NUMBER_WITH_DECIMALS.fullmatch(cell)
    return number["whole"] if number else cell


def digits_past_fifteen(cell: str) -> str:
    """Take a cell, and return the digits that a spreadsheet would turn to zeros, or "" if it has none."""
    number = _LONG_NUMBER.fullmatch(cell)
    return number["rest"] if number else ""


def is_mangled(cell: str) -> bool:
    """Take a cell that holds an id, and return whether it looks as if a spreadsheet has lost part of it."""
    return bool(_MANGLED.fullmatch(cell))
