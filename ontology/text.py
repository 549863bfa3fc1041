"""Comparing names as people type them."""

import re
import unicodedata

_CURLY_APOSTROPHE = "\u2019"


def fold(text: str) -> str:
    """Take any text, and return it without letter case, accents or extra spaces."""
    if text.isascii():  # Nearly every word is, and the look for accents is slow.
        return " ".join(text.lower().split())
    decomposed = unicodedata.normalize("NFKD", text.replace(_CURLY_APOSTROPHE, "'"))
    unaccented = "".join(character for character in decomposed if not unicodedata.combining(character))
    return " ".join(unaccented.casefold().split())


def words(text: str) -> list[str]:
    """Take any text, and return its runs of letters and digits, folded and in order."""
    return re.findall(r"[^\W_]+", fold(text))


def squash(text: str) -> str:
    """Take any text, and return only its folded letters and digits, so "Occurred on" equals "occurred_on"."""
    return "".join(words(text))
