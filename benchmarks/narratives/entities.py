"""Co-training beside plain training, when only a tenth of BC5CDR's sentences keep their tags."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.harness.figures import Figures
from narrative import cotraining


def measure(folder: Path) -> Figures:
    training = tagged_sentences(folder / "bc5cdr_train.tsv")
    held_out = tagged_sentences(folder / "bc5cdr_devel.tsv")
    a_tenth = len(training) // 10
    labelled = training[:a_tenth]
    unlabelled = [words for words, _tags in training[a_tenth:]]
    return {
        "cotrained_f1": entity_f1(cotraining.cotrain(labelled, unlabelled), held_out),
        "supervised_f1": entity_f1(cotraining.train(labelled), held_out),
    }


def tagged_sentences(path: Path) -> list[cotraining.Labelled]:
    """The file has a word and its tag on each line, and an empty line between sentences."""
    sentences: list[cotraining.Labelled] = []
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        if not block.strip():
            continue
        words = []
        tags = []
        for line in block.splitlines():
            word, tag = line.split("\t")
            words.append(word)
            tags.append(tag)
        sentences.append((words, tags))
    return sentences


def entity_f1(tagger: cotraining.Tagger, sentences: Sequence[cotraining.Labelled]) -> float:
    true_count = 0
    tagged_count = 0
    rightly_tagged_count = 0
    for words, tags in sentences:
        true = set(cotraining.entities_of(tags))
        tagged = set(cotraining.entities_of(tagger.tag(words)))
        true_count += len(true)
        tagged_count += len(tagged)
        rightly_tagged_count += len(true & tagged)
    return 2 * rightly_tagged_count / (true_count + tagged_count)
