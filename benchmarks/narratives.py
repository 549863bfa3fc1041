"""Relations, activities, negation, identifiers and co-trained entities, on public texts."""

import json
import re
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import log
from pathlib import Path
from statistics import fmean

from benchmarks import carb
from benchmarks.cases import rows_of
from narrative import cotraining
from narrative.assertions import Assertion, Assertions
from narrative.dictionary import Dictionary, starter_entries
from narrative.entities import EntityFinder
from narrative.identifiers import find_identifiers
from narrative.relations import relations_in
from narrative.sentences import Span
from narrative.timeline import Step, steps_in, timeline
from ontology.text import squash

LABELS = Path(__file__).parent / "labels" / "surgical_relations.csv"
FOLDS = 10


def run(data: Path) -> dict[str, float]:
    folder, finder = data / "narrative", EntityFinder(Dictionary(starter_entries()))
    notes = {row["note_id"]: row["transcription"] for row in rows_of(folder / "mtsamples.csv")}
    measured = (
        open_extraction(folder) | surgical(notes, finder) | negation(folder) | identifiers(folder, finder)
    )
    measured |= entities(folder) | {"time_10x": _time_10x(" ".join(notes.values()), finder)}
    return {key: round(value, 3) for key, value in measured.items()}


def _table(path: Path) -> list[list[str]]:
    return [line.split("\t") for line in path.read_text(encoding="utf-8").splitlines()]


def open_extraction(folder: Path) -> dict[str, float]:
    """ReVerb gets the confidence cut-off that suits it best. Ours has none."""
    gold = defaultdict(list)
    for sentence, relation, *arguments in _table(folder / "carb_dev_gold.tsv"):
        first, *rest = [each.strip() for each in arguments if "C: " not in each] or [""]
        gold[sentence].append((relation, first, " ".join(rest)))

    def triples(text: str) -> Iterator[carb.Triple]:
        for each in relations_in(text, (0, len(text.rstrip(" .")))):
            phrase, subject, rest = (
                text[slice(*span)] if span else "" for span in (each.phrase, each.subject, each.object)
            )
            yield phrase, subject, rest

    spelt = {squash(sentence): sentence for sentence in gold}
    reverb, scores = _table(folder / "carb_dev_reverb.tsv"), []
    for least in range(20):
        kept = defaultdict[str, list[carb.Triple]](list)
        for sentence, confidence, relation, subject, other in reverb:
            kept[spelt.get(squash(sentence), sentence)] += [(relation, subject, other)] * (
                float(confidence) >= least / 20
            )
        scores.append(carb.f1(gold, kept))
    return {
        "relations_f1": carb.f1(gold, {text: list(triples(text)) for text in gold}),
        "reverb_f1": max(scores),
    }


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


def negation_cases(folder: Path) -> Iterator[tuple[bool, bool]]:
    """The set writes the condition in capitals, which only places it: the text is read in lower case."""
    for _, condition, sentence, status, *_ in _table(folder / "negex_half.tsv")[1:]:
        pattern = r"\s+".join(map(re.escape, condition.upper().split()))
        found = re.search(pattern, sentence) or re.search(pattern, sentence, re.IGNORECASE)
        span = found.span() if found else (0, len(sentence))
        yield status == "Negated", Assertions(sentence.lower()).of(span) == Assertion.NEGATED


def negation(folder: Path) -> dict[str, float]:
    cases = list(negation_cases(folder))
    return {
        "negation_f1": 2
        * sum(true and said for true, said in cases)
        / sum(true + said for true, said in cases)
    }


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


def tagged_sentences(path: Path) -> list[cotraining.Labelled]:
    blocks = path.read_text(encoding="utf-8").strip().split("\n\n")
    rows = ([line.split("\t") for line in block.splitlines()] for block in blocks if block.strip())
    return [([word for word, _ in own], [tag for _, tag in own]) for own in rows]


def entity_f1(tagger: cotraining.Tagger, sentences: Sequence[cotraining.Labelled]) -> float:
    pairs = [
        (set(cotraining.entities_of(tags)), set(cotraining.entities_of(tagger.tag(words))))
        for words, tags in sentences
    ]
    return (
        2 * sum(len(true & said) for true, said in pairs) / sum(len(true) + len(said) for true, said in pairs)
    )


def entities(folder: Path) -> dict[str, float]:
    train, test = (tagged_sentences(folder / f"bc5cdr_{part}.tsv") for part in ("train", "devel"))
    labelled, unlabelled = train[: len(train) // 10], [words for words, _ in train[len(train) // 10 :]]
    return {
        "cotrained_f1": entity_f1(cotraining.cotrain(labelled, unlabelled), test),
        "supervised_f1": entity_f1(cotraining.train(labelled), test),
    }


def _time_10x(text: str, finder: EntityFinder) -> float:
    """Ten texts of 5,000 characters, against the same as one."""

    def seconds(part: str) -> float:
        start = time.process_time()
        _ = timeline(part, finder), finder.find(part), find_identifiers(part, finder.is_clinical)
        return time.process_time() - start

    seconds(text[:50_000])
    return seconds(text[:50_000]) / fmean(seconds(text[n : n + 5_000]) for n in range(0, 50_000, 5_000))
