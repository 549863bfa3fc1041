"""Relations."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import carb
from benchmarks.harness.reference_data import tab_separated
from narrative.relations import relations_in
from ontology.text import squash


def open_extraction(folder: Path) -> dict[str, float]:
    """ReVerb gets the confidence cut-off that suits it best. Ours has none."""
    gold = defaultdict(list)
    for sentence, relation, *arguments in tab_separated(folder / "carb_dev_gold.tsv"):
        first, *rest = [each.strip() for each in arguments if "C: " not in each] or [""]
        gold[sentence].append((relation, first, " ".join(rest)))

    def triples(text: str) -> Iterator[carb.Triple]:
        for each in relations_in(text, (0, len(text.rstrip(" .")))):
            phrase, subject, rest = (
                text[slice(*span)] if span else "" for span in (each.phrase, each.subject, each.object)
            )
            yield phrase, subject, rest

    spelt = {squash(sentence): sentence for sentence in gold}
    reverb, scores = tab_separated(folder / "carb_dev_reverb.tsv"), []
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
