"""The five measures, each scoring one query against many cases on every axis at once.

They follow Kang and Gong (2017) and Lin (1998). An empty set or a zero denominator scores 0.
"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from scipy.sparse import csr_array

from similarity.space import Floats, Integers, TermRows, TermSpace


class Measure(StrEnum):
    VS_WEIGHTED = "vs-weighted"
    VS = "vs"
    NTO = "nto"
    IC_BEST_MATCH = "ic-best-match"
    IC = "ic"


DEFAULT_MEASURE = Measure.VS_WEIGHTED


@dataclass(frozen=True)
class TermCounts:
    per_term: Floats  # cases with the term or a descendant
    per_axis: Floats  # cases with any term on the axis

    @classmethod
    def of(cls, space: TermSpace, rows: TermRows) -> "TermCounts":
        direct = space.direct(rows)
        tagged = space.sum_by_axis(direct) > 0
        return cls(space.with_ancestors(direct).sum(axis=0), tagged.sum(axis=0, dtype=np.float64))

    def __add__(self, other: "TermCounts") -> "TermCounts":
        return TermCounts(self.per_term + other.per_term, self.per_axis + other.per_axis)

    def __sub__(self, other: "TermCounts") -> "TermCounts":
        return TermCounts(self.per_term - other.per_term, self.per_axis - other.per_axis)


class Scorer:
    def __init__(self, space: TermSpace, counts: TermCounts) -> None:
        self.space = space
        self.counts = counts
        on_axis = space.on_axis @ counts.per_axis
        with_term = np.maximum(counts.per_term, 1)
        self.information: Floats = np.log(np.maximum(on_axis, 1) / with_term)
        self.rarity: Floats = np.log((on_axis + 1) / with_term)

    def lin(self, terms: Integers) -> Floats:
        """The rows of the term-to-term similarity matrix for these terms."""
        above, below = self.space.ancestors, self.space.descendants
        shared = np.zeros((len(terms), self.space.size))
        for row, term in zip(shared, terms, strict=True):
            ancestors = above.indices[above.indptr[term] : above.indptr[term + 1]]
            # The most informative ancestor writes last.
            for ancestor in ancestors[np.argsort(self.information[ancestors])]:
                under = below.indices[below.indptr[ancestor] : below.indptr[ancestor + 1]]
                row[under] = self.information[ancestor]
        return _ratio(2 * shared, self.information[terms, None] + self.information)

    def score(self, measure: Measure, query: TermRows, cases: TermRows) -> Floats:
        """A case-by-axis matrix of scores against the one row of `query`."""
        ours, theirs = self.space.direct(query), self.space.direct(cases)
        match measure:
            case Measure.VS_WEIGHTED:
                return self._cosine(ours, theirs, self.rarity**2)
            case Measure.VS:
                return self._cosine(ours, theirs, np.ones(self.space.size))
            case Measure.NTO:
                shared, our_size, their_size = self._overlap(ours, theirs, np.ones(self.space.size))
                return _ratio(shared, np.minimum(our_size, their_size))
            case Measure.IC_BEST_MATCH:
                return self._best_match(ours, theirs)
            case Measure.IC:
                total = self.space.sum_by_axis(theirs, self.lin(ours.indices).sum(axis=0))
                return _ratio(total, self.space.sum_by_axis(ours) * self.space.sum_by_axis(theirs))

    def _overlap(self, ours: csr_array, theirs: csr_array, mass: Floats) -> tuple[Floats, Floats, Floats]:
        ours, theirs = self.space.with_ancestors(ours), self.space.with_ancestors(theirs)
        shared = self.space.sum_by_axis(theirs, mass * ours.toarray()[0])
        return shared, self.space.sum_by_axis(ours, mass), self.space.sum_by_axis(theirs, mass)

    def _cosine(self, ours: csr_array, theirs: csr_array, squares: Floats) -> Floats:
        shared, our_mass, their_mass = self._overlap(ours, theirs, squares)
        return _ratio(shared, np.sqrt(our_mass * their_mass))

    def _best_match(self, ours: csr_array, theirs: csr_array) -> Floats:
        space, lin = self.space, self.lin(ours.indices)
        for_theirs = space.sum_by_axis(theirs, lin.max(axis=0, initial=0))
        best = np.zeros((len(lin), theirs.shape[0]))
        tagged = np.diff(theirs.indptr) > 0
        best[:, tagged] = np.maximum.reduceat(lin[:, theirs.indices], theirs.indptr[:-1][tagged], axis=1)
        for_ours = best.T @ space.on_axis[ours.indices]
        return (_ratio(for_ours, space.sum_by_axis(ours)) + _ratio(for_theirs, space.sum_by_axis(theirs))) / 2


def _ratio(numerator: Floats, denominator: Floats) -> Floats:
    return np.asarray(np.divide(numerator, denominator, out=np.zeros_like(numerator), where=denominator > 0))
