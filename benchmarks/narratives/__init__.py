"""Relations, activities, negation, identifiers and co-trained entities, on public texts."""

from pathlib import Path

from benchmarks.harness.figures import Figures, rounded
from benchmarks.harness.reference_data import rows_of
from benchmarks.narratives import entities, identifiers, negation, open_extraction, speed, surgical
from narrative.dictionary import Dictionary, starter_entries
from narrative.entities import EntityFinder


def run(data: Path) -> Figures:
    folder = data / "narrative"
    finder = EntityFinder(Dictionary(starter_entries()))
    notes = {row["note_id"]: row["transcription"] for row in rows_of(folder / "mtsamples.csv")}

    figures = open_extraction.measure(folder)
    figures.update(surgical.measure(notes, finder))
    figures.update(negation.measure(folder))
    figures.update(identifiers.measure(folder, finder))
    figures.update(entities.measure(folder))
    figures.update(speed.measure(" ".join(notes.values()), finder))
    return rounded(figures, 3)
