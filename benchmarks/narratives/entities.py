"""Entities."""

from collections.abc import Sequence
from pathlib import Path

from narrative import cotraining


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
