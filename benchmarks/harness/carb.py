"""CaRB's token-level score for open extraction (Bhardwaj and others, 2019), as its paper describes it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

_FORMS_OF_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
_VERBS_OF_SAYING = ("said", "told", "added", "adds", "says")


class Triple(NamedTuple):
    relation: str
    first_argument: str
    other_arguments: str


class _Score(NamedTuple):
    precision: float
    recall: float


_NO_MATCH = _Score(precision=0, recall=0)

# The row is the true triple, and the column is the extracted one.
_ScoreTable = list[list[_Score]]


def f1(gold: Mapping[str, Sequence[Triple]], extracted: Mapping[str, Sequence[Triple]]) -> float:
    """Score the triples that were extracted from each sentence against its true ones."""
    total_precision = 0.0
    total_recall = 0.0
    extracted_count = 0
    true_count = 0
    for sentence, true_triples in gold.items():
        candidates = extracted.get(sentence, ())
        table = []
        for true in true_triples:
            table.append([_match(true, candidate) for candidate in candidates])
        total_precision += _summed_precision(table)
        total_recall += _summed_recall(table)
        extracted_count += len(candidates)
        true_count += len(true_triples)

    precision = total_precision / max(extracted_count, 1)
    recall = total_recall / true_count
    if precision + recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)


def _summed_recall(table: _ScoreTable) -> float:
    """Each true triple takes its best match, even if another has taken it too."""
    total = 0.0
    for row in table:
        total += max((score.recall for score in row), default=0)
    return total


def _summed_precision(table: _ScoreTable) -> float:
    """True and extracted triples are paired one to one, the most precise pair first."""
    precisions = {}
    for row, scores in enumerate(table):
        for column, score in enumerate(scores):
            precisions[row, column] = score.precision

    total = 0.0
    paired_rows = set()
    paired_columns = set()
    for row, column in sorted(precisions, key=lambda pair: precisions[pair], reverse=True):
        if row not in paired_rows and column not in paired_columns:
            total += precisions[row, column]
            paired_rows.add(row)
            paired_columns.add(column)
    return total


def _match(true: Triple, candidate: Triple) -> _Score:
    """With a verb of saying, the speaker and the speech may come in either order."""
    score = _overlap(true, candidate)
    if any(verb in true.relation for verb in _VERBS_OF_SAYING):
        swapped = Triple(candidate.relation, candidate.other_arguments, candidate.first_argument)
        return max(score, _overlap(true, swapped))
    return score


def _overlap(true: Triple, candidate: Triple) -> _Score:
    shared_count = _shared_relation_words(_words(true.relation), _words(candidate.relation))
    if not shared_count:
        return _NO_MATCH
    true_count = _words(true.relation).total()
    candidate_count = _words(candidate.relation).total()

    for true_argument, candidate_argument in (
        (true.first_argument, candidate.first_argument),
        (true.other_arguments, candidate.other_arguments),
    ):
        true_words = _words(true_argument)
        candidate_words = _words(candidate_argument)
        if not true_words:
            continue
        if not candidate_words:
            return _NO_MATCH
        shared_count += (true_words & candidate_words).total()
        true_count += true_words.total()
        candidate_count += candidate_words.total()
    return _Score(precision=shared_count / candidate_count, recall=shared_count / true_count)


def _shared_relation_words(true_words: Counter[str], candidate_words: Counter[str]) -> int:
    """A spare "be" in the candidate matches any form of that verb."""
    count = (true_words & candidate_words).total()
    has_spare_be = "be" in candidate_words - true_words
    if has_spare_be and not _FORMS_OF_BE.isdisjoint(true_words):
        count += 1
    return count


def _words(text: str) -> Counter[str]:
    return Counter(text.split())
