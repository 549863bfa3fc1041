"""Relations, activities, negation, identifiers and co-trained entities, on public texts."""

import time
from pathlib import Path
from statistics import fmean

from benchmarks.harness.reference_data import rows_of
from benchmarks.narratives.entities import entities, entity_f1, tagged_sentences  # noqa: F401
from benchmarks.narratives.identifiers import identifiers
from benchmarks.narratives.negation import negation
from benchmarks.narratives.open_extraction import open_extraction
from benchmarks.narratives.surgical import surgical
from narrative.dictionary import Dictionary, starter_entries
from narrative.entities import EntityFinder
from narrative.identifiers import find_identifiers
from narrative.timeline import timeline


def run(data: Path) -> dict[str, float]:
    folder, finder = data / "narrative", EntityFinder(Dictionary(starter_entries()))
    notes = {row["note_id"]: row["transcription"] for row in rows_of(folder / "mtsamples.csv")}
    measured = (
        open_extraction(folder) | surgical(notes, finder) | negation(folder) | identifiers(folder, finder)
    )
    measured |= entities(folder) | {"time_10x": _time_10x(" ".join(notes.values()), finder)}
    return {key: round(value, 3) for key, value in measured.items()}


def _time_10x(text: str, finder: EntityFinder) -> float:
    """Ten texts of 5,000 characters, against the same as one."""

    def seconds(part: str) -> float:
        start = time.process_time()
        _ = timeline(part, finder), finder.find(part), find_identifiers(part, finder.is_clinical)
        return time.process_time() - start

    seconds(text[:50_000])
    return seconds(text[:50_000]) / fmean(seconds(text[n : n + 5_000]) for n in range(0, 50_000, 5_000))
