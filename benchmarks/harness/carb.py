"""CaRB's token-level score for open extraction (Bhardwaj and others, 2019), as its paper describes it."""

from collections import Counter
from collections.abc import Mapping, Sequence

Triple = tuple[str, str, str]  # the relation, its first argument, and all the others

_FORMS_OF_BE = {"be", "is", "am", "are", "was", "were", "been", "being"}
_SAYING = ("said", "told", "added", "adds", "says")


def f1(gold: Mapping[str, Sequence[Triple]], found: Mapping[str, Sequence[Triple]]) -> float:
    """Each true triple takes its best match for recall. For precision, they are paired one to one."""
    precision = recall = 0.0
    for sentence, true in gold.items():
        scores = {
            (t, f): _match(one, other)
            for t, one in enumerate(true)
            for f, other in enumerate(found.get(sentence, ()))
        }
        recall += sum(
            max((score[1] for (t, _), score in scores.items() if t == n), default=0) for n in range(len(true))
        )
        while scores:
            best = max(scores, key=lambda pair: scores[pair][0])
            precision += scores[best][0]
            scores = {
                pair: score for pair, score in scores.items() if pair[0] != best[0] and pair[1] != best[1]
            }
    precision /= max(sum(len(found.get(sentence, ())) for sentence in gold), 1)
    recall /= sum(map(len, gold.values()))
    return 2 * precision * recall / (precision + recall or 1)


def _match(true: Triple, found: Triple) -> tuple[float, float]:
    swapped = (
        _overlap(true, (found[0], found[2], found[1])) if any(verb in true[0] for verb in _SAYING) else (0, 0)
    )
    return max(_overlap(true, found), swapped)


def _overlap(true: Triple, found: Triple) -> tuple[float, float]:
    wanted, given = ([Counter(part.split()) for part in triple] for triple in (true, found))
    shared = [(one & other).total() for one, other in zip(wanted, given, strict=True)]
    shared[0] += "be" in given[0] - wanted[0] and not _FORMS_OF_BE.isdisjoint(wanted[0])
    if not shared[0] or any(one and not other for one, other in zip(wanted, given, strict=True)):
        return 0, 0
    given_words = sum(other.total() for one, other in zip(wanted, given, strict=True) if one)
    return sum(shared) / given_words, sum(shared) / sum(part.total() for part in wanted)
