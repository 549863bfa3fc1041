"""The relations that are extracted from CaRB's sentences, beside ReVerb's."""

from collections import defaultdict
from pathlib import Path

from benchmarks.harness import carb
from benchmarks.harness.carb import Triple
from benchmarks.harness.figures import Figures
from benchmarks.harness.reference_data import tab_separated
from narrative.relations import relations_in
from narrative.sentences import Span
from ontology.text import squash

CUT_OFFS = [step / 20 for step in range(20)]
CONTEXT_MARK = "C: "  # CaRB does not score an argument that has this

TriplesBySentence = dict[str, list[Triple]]


def measure(folder: Path) -> Figures:
    gold = _gold_triples(folder / "carb_dev_gold.tsv")
    ours = {sentence: _our_triples(sentence) for sentence in gold}
    return {
        "relations_f1": carb.f1(gold, ours),
        "reverb_f1": _best_reverb_f1(folder / "carb_dev_reverb.tsv", gold),
    }


def _gold_triples(path: Path) -> TriplesBySentence:
    gold = defaultdict(list)
    for sentence, relation, *cells in tab_separated(path):
        arguments = [cell.strip() for cell in cells if CONTEXT_MARK not in cell]
        first_argument = arguments[0] if arguments else ""
        gold[sentence].append(Triple(relation, first_argument, " ".join(arguments[1:])))
    return gold


def _our_triples(sentence: str) -> list[Triple]:
    def words_at(span: Span | None) -> str:
        if not span:
            return ""
        start, end = span
        return sentence[start:end]

    without_full_stop = (0, len(sentence.rstrip(" .")))
    return [
        Triple(words_at(relation.phrase), words_at(relation.subject), words_at(relation.object))
        for relation in relations_in(sentence, without_full_stop)
    ]


def _best_reverb_f1(path: Path, gold: TriplesBySentence) -> float:
    """ReVerb gets the confidence cut-off that suits it best. Ours has none."""
    # ReVerb's file spaces some sentences differently.
    gold_spelling = {squash(sentence): sentence for sentence in gold}
    rows = tab_separated(path)
    scores = []
    for cut_off in CUT_OFFS:
        kept = defaultdict(list)
        for sentence, confidence, relation, first_argument, second_argument in rows:
            if float(confidence) >= cut_off:
                gold_sentence = gold_spelling.get(squash(sentence), sentence)
                kept[gold_sentence].append(Triple(relation, first_argument, second_argument))
        scores.append(carb.f1(gold, kept))
    return max(scores)
