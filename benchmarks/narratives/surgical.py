"""The steps that are found in model-labelled surgical notes, and the kind of activity that each is given."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log
from pathlib import Path
from statistics import fmean

from benchmarks.harness.figures import Figures, suffixed
from benchmarks.harness.reference_data import rows_of
from narrative.entities import EntityFinder
from narrative.relations import Relation
from narrative.sentences import Span
from narrative.timeline import Step, steps_in

LABELS = Path(__file__).parents[1] / "labels" / "surgical_relations.csv"
FOLDS = 10


@dataclass(frozen=True)
class Label:
    """Where the head words of a true relation start, and its kind of activity."""

    subject: int | None
    verb: int
    object: int | None
    kind: str


@dataclass(frozen=True)
class JudgedSentence:
    """The steps that were found in a labelled sentence. A step that is right comes with its label."""

    note_number: int
    note: str
    labels: list[Label]
    steps: list[tuple[Step, Label | None]]


@dataclass(frozen=True)
class BagOfWords:
    note_number: int
    words: list[str]
    kind: str

    @property
    def fold(self) -> int:
        return self.note_number % FOLDS


def measure(notes: dict[str, str], finder: EntityFinder) -> Figures:
    labels_by_sentence = _labels_by_sentence()
    note_ids = list(dict.fromkeys(note_id for note_id, _span in labels_by_sentence))

    sentences = []
    for (note_id, span), labels in labels_by_sentence.items():
        if note_id in notes:
            note = notes[note_id]
            steps = [(step, _label_of(step.relation, labels)) for step in steps_in(note, span, finder)]
            sentences.append(JudgedSentence(note_ids.index(note_id), note, labels, steps))

    # The rules were adjusted on the first half of the notes, so the second half gives the main figures.
    half = len(note_ids) // 2
    figures = _score([sentence for sentence in sentences if sentence.note_number >= half])
    figures["bag_of_words_accuracy"] = _bag_of_words_accuracy(sentences, first_note_tested=half)
    adjusted_on = [sentence for sentence in sentences if sentence.note_number < half]
    figures.update(suffixed(_score(adjusted_on), "_adjusted_on"))
    return figures


def _labels_by_sentence() -> dict[tuple[str, Span], list[Label]]:
    """A sentence is known by its note's id and its span. One with no relation has a row with no verb."""
    labels_by_sentence: dict[tuple[str, Span], list[Label]] = {}
    for row in rows_of(LABELS):
        span = (int(row["start"]), int(row["end"]))
        labels = labels_by_sentence.setdefault((row["note_id"], span), [])
        if row["verb"]:
            label = Label(
                subject=_position(row["subject"]),
                verb=int(row["verb"]),
                object=_position(row["object"]),
                kind=row["kind"],
            )
            labels.append(label)
    return labels_by_sentence


def _position(cell: str) -> int | None:
    return int(cell) if cell else None


def _label_of(relation: Relation, labels: Sequence[Label]) -> Label | None:
    """A relation is right if it has a label's three words in their places, and swallows no other's verb."""
    for label in labels:
        if _has_head_words(relation, label) and not _swallows_a_verb(relation, label, labels):
            return label
    return None


def _has_head_words(relation: Relation, label: Label) -> bool:
    if not _contains(relation.phrase, label.verb):
        return False
    if label.object is not None and not _contains(relation.object, label.object):
        return False
    if label.subject is None:
        return not relation.subject
    return _contains(relation.subject, label.subject)


def _swallows_a_verb(relation: Relation, label: Label, labels: Sequence[Label]) -> bool:
    verbs = [each.verb for each in labels]
    if any(_contains(relation.subject, verb) for verb in verbs):
        return True
    object_head = label.object or 0
    # An object that is itself a labelled clause, as after "thought that", may hold verbs.
    object_is_a_clause = any(label.verb < verb < object_head for verb in verbs)
    if object_is_a_clause:
        return False
    return any(_contains(relation.object, verb) for verb in verbs if verb > object_head)


def _contains(span: Span | None, position: int) -> bool:
    if span is None:
        return False
    start, end = span
    return start <= position < end


def _score(sentences: Sequence[JudgedSentence]) -> Figures:
    is_right_relation = []
    is_right_activity = []
    is_label_found = []
    for sentence in sentences:
        found = [label for _step, label in sentence.steps]
        is_label_found += [label in found for label in sentence.labels]
        for step, label in sentence.steps:
            is_right_relation.append(label is not None)
            if label is not None:
                is_right_activity.append(step.kind == label.kind)
    return {
        "sentences_with_a_relation": fmean(bool(sentence.steps) for sentence in sentences),
        "relation_recall": fmean(is_label_found),
        "relation_precision": fmean(is_right_relation),
        "activity_accuracy": fmean(is_right_activity),
    }


def _bag_of_words_accuracy(sentences: Sequence[JudgedSentence], first_note_tested: int) -> float:
    """The baseline for activities is naive Bayes on the right steps, cross-validated by note."""
    bags = []
    for sentence in sentences:
        for step, label in sentence.steps:
            if label is not None:
                start, end = step.span
                words = re.findall(r"\w+", sentence.note[start:end].lower())
                bags.append(BagOfWords(sentence.note_number, words, label.kind))

    is_right = []
    for tested in [bag for bag in bags if bag.note_number >= first_note_tested]:
        training = [bag for bag in bags if bag.fold != tested.fold]
        is_right.append(_likeliest_kind(training, tested.words) == tested.kind)
    return fmean(is_right)


def _likeliest_kind(training: Sequence[BagOfWords], words: list[str]) -> str:
    bag_counts = Counter(bag.kind for bag in training)
    word_counts: dict[str, Counter[str]] = defaultdict(Counter)
    for bag in training:
        word_counts[bag.kind].update(bag.words)
    vocabulary = set().union(*word_counts.values())
    known_words = [word for word in words if word in vocabulary]

    def log_chance(kind: str) -> float:
        # Each word is counted once more than it was seen, so that none is impossible.
        total = word_counts[kind].total() + len(vocabulary)
        log_likelihood = sum(log((word_counts[kind][word] + 1) / total) for word in known_words)
        return log(bag_counts[kind]) + log_likelihood

    return max(bag_counts, key=log_chance)
