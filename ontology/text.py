"""Comparing names as people type them."""

import re
import unicodedata


def fold(text: str) -> str:
    """The text without letter case, accents or extra spaces."""
    decomposed = unicodedata.normalize("NFKD", text.replace("\u2019", "'"))
    return " ".join("".join(c for c in decomposed if not unicodedata.combining(c)).casefold().split())


def words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def squash(text: str) -> str:
    """Letters and digits only, so that "Occurred on" equals "occurred_on"."""
    return "".join(words(text))
