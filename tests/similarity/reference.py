"""The measures as their definitions read, one pair at a time."""

from math import log, sqrt
from statistics import fmean


class PlainMeasures:
    """For one axis, and each case's term codes on it."""

    def __init__(self, axis, cases):
        self.axis = axis
        self.cases = cases
        self.tagged_cases = sum(1 for case in cases if case)

    def score(self, measure, first, second):
        first = {self.axis.current(code) for code in first}
        second = {self.axis.current(code) for code in second}
        if not first or not second:
            return 0.0
        measures = {
            "ic": self.ic,
            "ic-best-match": self.ic_best_match,
            "nto": self.nto,
            "vs": self.vs,
            "vs-weighted": self.vs_weighted,
        }
        return measures[measure](first, second)

    def ic(self, first, second):
        return fmean(self.lin(ours, theirs) for ours in first for theirs in second)

    def ic_best_match(self, first, second):
        return fmean([self.mean_best_lin(first, second), self.mean_best_lin(second, first)])

    def nto(self, first, second):
        first = self.with_ancestors(first)
        second = self.with_ancestors(second)
        return len(first & second) / min(len(first), len(second))

    def vs(self, first, second):
        return self.cosine(first, second, weight=lambda term: 1)

    def vs_weighted(self, first, second):
        return self.cosine(first, second, weight=self.rarity)

    def cosine(self, first, second, weight):
        def squared_length(terms):
            return sum(weight(term) ** 2 for term in terms)

        first = self.with_ancestors(first)
        second = self.with_ancestors(second)
        lengths = sqrt(squared_length(first) * squared_length(second))
        return squared_length(first & second) / lengths if lengths else 0.0

    def mean_best_lin(self, terms, candidates):
        return fmean(max(self.lin(term, candidate) for candidate in candidates) for term in terms)

    def lin(self, first, second):
        shared = self.with_ancestors([first]) & self.with_ancestors([second])
        most_shared = max(map(self.information, shared), default=0.0)
        total = self.information(first) + self.information(second)
        return 2 * most_shared / total if total else 0.0

    def information(self, term):
        return -log(self.count(term) / self.tagged_cases) if self.tagged_cases else 0.0

    def rarity(self, term):
        return log((self.tagged_cases + 1) / self.count(term))

    def count(self, term):
        return max(1, sum(term in self.with_ancestors(case) for case in self.cases))

    def with_ancestors(self, codes):
        return {ancestor for code in codes for ancestor in self.axis.ancestors(code)}
