"""What is left to write in a letter of candour."""

import re

_GAP = re.compile(r"\[[^\[\]]+\]")


def gaps_in(letter: str) -> list[str]:
    """What is still in square brackets."""
    return _GAP.findall(letter)
