"""Steps."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from pathlib import Path
from statistics import fmean

from benchmarks.harness.reference_data import rows_of
from narrative.entities import EntityFinder
from narrative.sentences import Span
from narrative.timeline import Step, steps_in

LABELS = Path(__file__).parents[1] / "labels" / "surgical_relations.csv"
FOLDS = 10


@dataclass(frozen=True)
class Label:
    """Where the head words start."""

    subject: int | None
    verb: int
    object: int | None
    kind: str


def labelled_sentences() -> dict[tuple[str, Span], list[Label]]:
    labelled: dict[tuple[str, Span], list[Label]] = {}
    for row in rows_of(LABELS):
        own = labelled.setdefault((row["note_id"], (int(row["start"]), int(row["end"]))), [])
        if row["verb"]:
            subject, rest = (int(row[name]) if row[name] else None for name in ("subject", "object"))
            own.append(Label(subject, int(row["verb"]), rest, row["kind"]))
    return labelled


def label_of(step: Step, labels: Sequence[Label]) -> Label | None:
    """A relation is right if it has a label's three words in their places, and swallows no other's verb."""

    def holds(span: Span | None, place: int | None) -> bool:
        return span is not None and place is not None and span[0] <= place < span[1]

    found = step.relation
    for label in (label for label in labels if holds(found.phrase, label.verb)):
        swallowed = [
            o
            for o in labels
            if holds(found.subject, o.verb)
            or (holds(found.object, o.verb) and o.verb > (label.object or 0) and not _reports(label, labels))
        ]
        has_subject = holds(found.subject, label.subject) if label.subject is not None else not found.subject
        if has_subject and (label.object is None or holds(found.object, label.object)) and not swallowed:
            return label
    return None


def _reports(label: Label, labels: Sequence[Label]) -> bool:
    """Whether its object is another labelled clause, as after "thought that"."""
    return any(label.verb < other.verb < (label.object or 0) for other in labels)


def surgical(notes: dict[str, str], finder: EntityFinder) -> dict[str, float]:
    """The rules were adjusted on the first half of the notes only, so the second half is also given alone."""
    labelled = labelled_sentences()
    order = list(dict.fromkeys(note for note, _ in labelled))
    judged = [
        (note, [(step, label_of(step, labels)) for step in steps_in(notes[note], span, finder)])
        for (note, span), labels in labelled.items()
        if note in notes
    ]
    measured: dict[str, float] = {}
    for suffix, first in (("", 0), ("_second_half", len(order) // 2)):
        sentences = [steps for note, steps in judged if order.index(note) >= first]
        steps = [each for own in sentences for each in own]
        measured |= {
            f"sentence_recall{suffix}": fmean(map(bool, sentences)),
            f"relation_precision{suffix}": fmean(label is not None for _, label in steps),
            f"activity_accuracy{suffix}": fmean(step.kind == label.kind for step, label in steps if label),
        }
    bags = [
        (order.index(note) % FOLDS, re.findall(r"\w+", notes[note][slice(*step.span)].lower()), label.kind)
        for note, steps in judged
        for step, label in steps
        if label
    ]
    right = [_naive_bayes([b for b in bags if b[0] != fold], words) == kind for fold, words, kind in bags]
    return measured | {"bag_of_words_accuracy": fmean(right)}


def _naive_bayes(bags: Sequence[tuple[int, list[str], str]], words: list[str]) -> str:
    sizes, counts = Counter(kind for *_, kind in bags), defaultdict[str, Counter[str]](Counter)
    for _, own, kind in bags:
        counts[kind].update(own)
    known = set().union(*counts.values())
    totals = {kind: counts[kind].total() + len(known) for kind in sizes}
    return max(
        sizes,
        key=lambda kind: (
            log(sizes[kind]) + sum(log((counts[kind][w] + 1) / totals[kind]) for w in words if w in known)
        ),
    )
