"""The five measures, each scoring one query against many cases on every axis at once.

They follow Kang and Gong (2017) and Lin (1998). An empty set or a zero denominator scores 0.
A suggested term is a partial member of its set: see docs/matching.md.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from scipy.sparse import csr_array

from similarity import term_kernels
from similarity.space import CONFIRMED, Floats, Integers, TermRows, TermSpace, entries_of


class Measure(StrEnum):
    VS_WEIGHTED = "vs-weighted"
    VS = "vs"
    NTO = "nto"
    IC_BEST_MATCH = "ic-best-match"
    IC = "ic"


DEFAULT_MEASURE = Measure.VS_WEIGHTED


@dataclass(frozen=True)
class TermCounts:
    per_term: Floats  # cases confirmed to have the term or a descendant
    per_axis: Floats  # cases with any confirmed term on the axis

    @classmethod
    def of(cls, space: TermSpace, cases: TermRows, rows: Integers) -> "TermCounts":
        entries, owner = entries_of(cases.starts, rows)
        confirmed = cases.confidences[entries] == CONFIRMED
        owner, terms = owner[confirmed], cases.terms[entries][confirmed]
        direct = csr_array((np.ones(len(terms)), (owner, terms)), (len(rows), space.size))
        tagged = np.zeros((len(rows), len(space.axes) + 1))
        tagged[owner, space.axis_of[terms]] = 1
        per_term = np.bincount((direct @ space.ancestors).indices, minlength=space.size)
        return cls(per_term.astype(np.float64), tagged.sum(axis=0))

    def plus(self, times: int, other: "TermCounts") -> "TermCounts":
        return TermCounts(self.per_term + times * other.per_term, self.per_axis + times * other.per_axis)


class Scorer:
    def __init__(self, space: TermSpace, counts: TermCounts) -> None:
        self.space = space
        self.counts = counts
        on_axis = counts.per_axis[space.axis_of]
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


class TermQuery:
    """One row of terms, prepared for scoring against many on the named axes."""

    def __init__(
        self, scorer: Scorer, measure: Measure, query: TermRows, axes: Sequence[str], confirmed_only: bool
    ) -> None:
        space = scorer.space
        self._strengths = (np.arange(CONFIRMED + 1) / CONFIRMED) ** 2  # by confidence
        self._strengths[:CONFIRMED] *= not confirmed_only
        self._measure = measure
        self._axes = len(axes)
        self._column_of = np.array([*(axes.index(a) if a in axes else -1 for a in space.axes), -1])[
            space.axis_of
        ]

        strength = np.zeros(space.size)
        np.maximum.at(strength, space.current[query.terms], self._strengths[query.confidences])
        terms = np.flatnonzero(strength)
        on_axis = np.eye(len(axes))[self._column_of[terms]]
        strongest = (strength[terms, None] * on_axis).max(axis=0, initial=0)
        self._confidence = np.sqrt(np.minimum(strength[terms] @ on_axis, 1))
        self._members = on_axis * _ratio(strength[terms, None] * on_axis, strongest)  # term by axis

        if measure in (Measure.IC, Measure.IC_BEST_MATCH):
            spare = (0, -len(terms) % term_kernels.LANES), (0, 0)
            self._members = np.pad(self._members, spare)
            self._lin = np.ascontiguousarray(np.pad(scorer.lin(terms), spare).T[space.current])
            self._expansion = np.arange(space.size + 1), space.current
            self._size = self._members.sum(axis=0)
            self._reach = self._lin.max(axis=1, initial=0)
            shared = (
                self._reach if measure == Measure.IC_BEST_MATCH else self._lin @ self._members.sum(axis=1)
            )
            self._values = np.stack([shared, np.ones(space.size)], axis=1)
        else:
            self._expansion = (
                space.ancestors.indptr.astype(np.int64),
                space.ancestors.indices.astype(np.int64),
            )
            mass = scorer.rarity**2 if measure == Measure.VS_WEIGHTED else np.ones(space.size)
            held = np.zeros(space.size)
            entries, owner = entries_of(self._expansion[0], terms)
            np.maximum.at(held, self._expansion[1][entries], self._members.sum(axis=1)[owner])
            self._size = np.bincount(self._column_of + 1, held * mass, len(axes) + 1)[1:]
            self._values = np.stack([held * mass, mass], axis=1)
            if measure == Measure.NTO:
                self._reach = space.ancestors @ held
            else:  # by Cauchy and Schwarz
                sizes = np.append(self._size, 0)[self._column_of]
                self._reach = np.sqrt(_ratio(space.ancestors @ (held**2 * mass), sizes))

    def reach(self, weights: Floats) -> Floats:
        """For each term, the most that having it can add to a case's weighted score."""
        return np.asarray(self._reach * np.append(weights * self._confidence, 0)[self._column_of])

    def scores(self, cases: TermRows, rows: Integers) -> Floats:
        """A row-by-axis matrix."""
        held = (rows, cases.starts, cases.terms, cases.confidences, self._strengths)
        sums = term_kernels.sums_by_axis(*held, self._column_of, self._axes, *self._expansion, self._values)
        shared, size, strongest = sums
        match self._measure:
            case Measure.VS | Measure.VS_WEIGHTED:
                scores = _ratio(shared, np.sqrt(size * strongest * self._size))
            case Measure.NTO:
                scores = np.minimum(_ratio(shared, np.minimum(size, strongest * self._size)), 1)
            case Measure.IC:
                scores = _ratio(shared, size * self._size)
            case Measure.IC_BEST_MATCH:
                ours = term_kernels.best_matches(*held, self._lin) @ self._members
                scores = (_ratio(ours, strongest * self._size) + _ratio(shared, size)) / 2
        return np.asarray(scores * np.sqrt(strongest) * self._confidence)


def _ratio(numerator: Floats, denominator: Floats) -> Floats:
    return np.asarray(np.divide(numerator, denominator, out=np.zeros(numerator.shape), where=denominator > 0))
