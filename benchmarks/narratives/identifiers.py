"""Identifiers."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from narrative.entities import EntityFinder
from narrative.identifiers import find_identifiers
from narrative.sentences import Span


def identifiers(folder: Path, finder: EntityFinder) -> dict[str, float]:
    """An identifier is found only if every one of its capitalised words and numbers is covered."""
    covered, flagged = [], []
    for row in map(json.loads, (folder / "identifiers_half.jsonl").read_text(encoding="utf-8").splitlines()):
        found = find_identifiers(row["text"], finder.is_clinical)
        flagged += [bool(found)] * (not row["identifiers"])
        covered += [
            is_covered(row["text"], each["value"], [one.span for one in found]) for each in row["identifiers"]
        ]
    return {"identifier_recall": fmean(covered), "clean_flagged": fmean(flagged)}


def is_covered(text: str, value: str, spans: Sequence[Span]) -> bool:
    start = text.replace("\u2019", "'").find(value.replace("\u2019", "'"))
    words = [*re.finditer(r"\b[A-Z\d]\w*", value)] or [*re.finditer(r"\w+", value)]
    return start >= 0 and all(any(a <= start + word.start() < b for a, b in spans) for word in words)
