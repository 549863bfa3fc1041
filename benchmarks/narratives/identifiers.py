"""Finding the identifiers in texts that have some, and flagging none in texts that are clean."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from benchmarks.harness.figures import Figures, suffixed
from narrative.entities import EntityFinder
from narrative.identifiers import find_identifiers
from narrative.sentences import Span


def measure(folder: Path, finder: EntityFinder) -> Figures:
    """The rules were adjusted on the first half of the file, so the second half gives the main figures."""
    lines = (folder / "identifiers_half.jsonl").read_text(encoding="utf-8").splitlines()
    half = len(lines) // 2
    figures = _score(lines[half:], finder)
    figures.update(suffixed(_score(lines[:half], finder), "_adjusted_on"))
    return figures


def _score(lines: Sequence[str], finder: EntityFinder) -> Figures:
    is_identifier_found = []
    is_clean_text_flagged = []
    for line in lines:
        row = json.loads(line)
        flagged_spans = [flagged.span for flagged in find_identifiers(row["text"], finder.is_clinical)]
        if not row["identifiers"]:
            is_clean_text_flagged.append(bool(flagged_spans))
        for identifier in row["identifiers"]:
            is_identifier_found.append(_is_covered(row["text"], identifier["value"], flagged_spans))
    return {"identifier_recall": fmean(is_identifier_found), "clean_flagged": fmean(is_clean_text_flagged)}


def _is_covered(text: str, identifier: str, flagged_spans: Sequence[Span]) -> bool:
    """Whether each of its capitalised words and numbers is flagged, or every word if it has none of those."""
    offset = _with_plain_apostrophes(text).find(_with_plain_apostrophes(identifier))
    if offset < 0:
        return False
    words = list(re.finditer(r"\b[A-Z\d]\w*", identifier))
    if not words:
        words = list(re.finditer(r"\w+", identifier))
    return all(_is_flagged(offset + word.start(), flagged_spans) for word in words)


def _is_flagged(position: int, flagged_spans: Sequence[Span]) -> bool:
    return any(start <= position < end for start, end in flagged_spans)


def _with_plain_apostrophes(text: str) -> str:
    return text.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
