"""The measures as their definitions read, one pair at a time."""

from math import log, sqrt
from statistics import fmean


def reference_score(measure, axis, cases, first, second):
    def closure(codes):
        return {above for code in codes for above in axis.ancestors(code)}

    first, second = ({axis.current(code) for code in codes} for codes in (first, second))
    if not first or not second:
        return 0.0
    n = sum(1 for case in cases if case)

    def count(term):
        return max(1, sum(term in closure(case) for case in cases))

    def information(term):
        return -log(count(term) / n) if n else 0.0

    def lin(s, t):
        best = max(map(information, closure([s]) & closure([t])), default=0.0)
        return 2 * best / (information(s) + information(t)) if information(s) + information(t) else 0.0

    def cosine(weight):
        shared, one, other = (sum(weight(t) ** 2 for t in terms) for terms in (a & b, a, b))
        return shared / sqrt(one * other) if one * other else 0.0

    a, b = closure(first), closure(second)
    return {
        "ic": lambda: fmean(lin(s, t) for s in first for t in second),
        "ic-best-match": lambda: fmean(
            fmean(max(lin(s, t) for t in others) for s in ours)
            for ours, others in [(first, second), (second, first)]
        ),
        "nto": lambda: len(a & b) / min(len(a), len(b)),
        "vs": lambda: cosine(lambda term: 1),
        "vs-weighted": lambda: cosine(lambda term: log((n + 1) / count(term))),
    }[measure]()
