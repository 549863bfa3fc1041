"""How the time to find a text's steps, entities and identifiers grows with its length."""

import time
from statistics import fmean

from benchmarks.harness.figures import Figures
from narrative.entities import EntityFinder
from narrative.identifiers import find_identifiers
from narrative.timeline import timeline

SHORT = 5_000  # characters
LONG = 10 * SHORT


def measure(text: str, finder: EntityFinder) -> Figures:
    """Time one long text against its ten parts."""
    long_text = text[:LONG]
    parts = [long_text[start : start + SHORT] for start in range(0, LONG, SHORT)]

    # The first pass warms the caches.
    _seconds(long_text, finder)
    long_seconds = _seconds(long_text, finder)
    short_seconds = fmean(_seconds(part, finder) for part in parts)
    return {"time_10x": long_seconds / short_seconds}


def _seconds(text: str, finder: EntityFinder) -> float:
    start = time.process_time()
    timeline(text, finder)
    finder.find(text)
    find_identifiers(text, finder.is_clinical)
    return time.process_time() - start
