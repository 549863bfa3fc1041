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

_NOT_SCORED = -1  # The column of a term whose axis is not in the query.


class Measure(StrEnum):
    """A way to score two sets of terms on one axis, from 0 to 1.

    - `vs`: the cosine of the two sets, each with all its ancestors.
    - `vs-weighted`: the same, with each term weighted by its rarity.
    - `nto`: what those two sets share, over the size of the smaller.
    - `ic`: the mean of Lin's similarity over all pairs of terms.
    - `ic-best-match`: the mean of each term's best Lin, averaged over both directions.
    """

    VS_WEIGHTED = "vs-weighted"
    VS = "vs"
    NTO = "nto"
    IC_BEST_MATCH = "ic-best-match"
    IC = "ic"


DEFAULT_MEASURE = Measure.VS_WEIGHTED


@dataclass(frozen=True)
class TermCounts:
    """How many cases have each term. Suggested terms are never counted.

    `per_term`, shape (terms,), counts the cases with the term or a descendant. `per_axis`, shape (axes + 1,),
    counts those with any term on the axis. Its last place is for term numbers that belong to no axis.
    """

    per_term: Floats
    per_axis: Floats

    @classmethod
    def of(cls, space: TermSpace, cases: TermRows, rows: Integers) -> "TermCounts":
        """Return the counts over the given `rows` of `cases`, whose terms are numbered by `space`."""
        entries, owners = entries_of(cases.starts, rows)
        is_confirmed = cases.confidences[entries] == CONFIRMED
        owners = owners[is_confirmed]
        terms = cases.terms[entries][is_confirmed]

        tagged = csr_array((np.ones(len(terms)), (owners, terms)), (len(rows), space.size))
        with_ancestors = tagged @ space.ancestors
        per_term = np.bincount(with_ancestors.indices, minlength=space.size)

        has_axis = np.zeros((len(rows), len(space.axes) + 1))
        has_axis[owners, space.axis_of[terms]] = 1
        return cls(per_term=per_term.astype(np.float64), per_axis=has_axis.sum(axis=0))

    def plus(self, times: int, change: "TermCounts") -> "TermCounts":
        """Return these counts with `change` added so many `times`. With -1 it is taken away."""
        return TermCounts(
            per_term=self.per_term + times * change.per_term,
            per_axis=self.per_axis + times * change.per_axis,
        )


class Scorer:
    """How much each term says, given how many cases have it.

    With n cases on its axis and n(t) under a term, `information` is ln(n / n(t)) and `rarity` is
    ln((n + 1) / n(t)). Both are in nats, with the shape (terms,).
    """

    def __init__(self, space: TermSpace, counts: TermCounts) -> None:
        """Take the numbered terms, and their counts over all cases."""
        self.space = space
        self.counts = counts
        on_axis = counts.per_axis[space.axis_of]
        with_term = np.maximum(counts.per_term, 1)
        self.information: Floats = np.log(np.maximum(on_axis, 1) / with_term)
        self.rarity: Floats = np.log((on_axis + 1) / with_term)

    def lin(self, terms: Integers) -> Floats:
        """Take k term numbers, and return Lin's similarity of each to every term, shape (k, terms)."""
        shared_information = np.zeros((len(terms), self.space.size))
        for row, term in zip(shared_information, terms, strict=True):
            ancestors = _columns_in_row(self.space.ancestors, term)
            # The most informative ancestor writes last.
            for ancestor in ancestors[np.argsort(self.information[ancestors])]:
                row[_columns_in_row(self.space.descendants, ancestor)] = self.information[ancestor]
        return _ratio(2 * shared_information, self.information[terms, None] + self.information)


@dataclass(frozen=True)
class _Tables:
    """What a measure works out once for a query, so that each case needs only look-ups and sums."""

    # A case's term t counts as the terms `expansion[expansion_starts[t]:expansion_starts[t + 1]]`.
    expansion_starts: Integers
    expansion: Integers
    values: Floats  # (terms, 2): what each adds to the part shared with the query, and to the case's size
    query_size: Floats  # (axes,)
    reach: Floats  # (terms,): the most that each can add to the score on its axis


class TermQuery:
    """One row of terms, prepared for scoring against many on the named axes."""

    def __init__(
        self, scorer: Scorer, measure: Measure, query: TermRows, axes: Sequence[str], confirmed_only: bool
    ) -> None:
        """Take the counts, the measure, a single row of terms, and the names of the axes that those are on.

        With `confirmed_only`, suggested terms count for nothing on either side.
        """
        space = scorer.space
        self._measure = measure
        self._axis_count = len(axes)
        self._column_of = _column_of_each_term(space, axes)
        kinds = [space.taxonomy[name].kind for name in axes]
        self._is_judgement = np.array([not kind.asked_of_reporter for kind in kinds], bool)
        self._strengths = _strength_of_each_confidence(confirmed_only)

        strength_by_term = np.zeros(space.size)
        np.maximum.at(strength_by_term, space.current[query.terms], self._strengths[query.confidences])
        terms = np.flatnonzero(strength_by_term)

        # These have the shape (query terms, axes). The strongest term of an axis is a full member.
        is_on_axis = np.eye(len(axes))[self._column_of[terms]]
        strength_on_axis = strength_by_term[terms, None] * is_on_axis
        self._membership = _ratio(strength_on_axis, strength_on_axis.max(axis=0, initial=0))

        self._axis_confidence = np.sqrt(np.minimum(strength_by_term[terms] @ is_on_axis, 1))

        if measure in (Measure.IC, Measure.IC_BEST_MATCH):
            self._membership = _padded_to_lanes(self._membership)
            lin = _padded_to_lanes(scorer.lin(terms))
            self._lin = np.ascontiguousarray(lin.T[space.current])  # (terms, query terms)
            self._tables = self._tables_for_pairs(space)
        else:
            self._tables = self._tables_for_sets(scorer, terms)

    def _tables_for_pairs(self, space: TermSpace) -> _Tables:
        """For the measures that compare term with term. A case's term counts as its replacement alone."""
        best_lin = self._lin.max(axis=1, initial=0)
        if self._measure == Measure.IC_BEST_MATCH:
            shared = best_lin
        else:
            shared = self._lin @ self._membership.sum(axis=1)
        return _Tables(
            expansion_starts=np.arange(space.size + 1),
            expansion=space.current,
            values=np.stack([shared, np.ones(space.size)], axis=1),
            query_size=self._membership.sum(axis=0),
            reach=best_lin,
        )

    def _tables_for_sets(self, scorer: Scorer, terms: Integers) -> _Tables:
        """For the measures that compare two sets. A term counts as itself and all its ancestors."""
        space = scorer.space
        ancestor_starts = space.ancestors.indptr.astype(np.int64)
        ancestors = space.ancestors.indices.astype(np.int64)
        mass = scorer.rarity**2 if self._measure == Measure.VS_WEIGHTED else np.ones(space.size)

        # An ancestor is in the query as far as the strongest of the query's terms under it.
        in_query = np.zeros(space.size)
        entries, owners = entries_of(ancestor_starts, terms)
        np.maximum.at(in_query, ancestors[entries], self._membership.sum(axis=1)[owners])
        shared = in_query * mass

        # The first bin takes the terms that are not scored.
        size_by_bin = np.bincount(self._column_of + 1, shared, self._axis_count + 1)
        query_size = size_by_bin[1:].astype(np.float64)
        if self._measure == Measure.NTO:
            reach = space.ancestors @ in_query
        else:
            # The inequality of Cauchy and Schwarz bounds what a term can add to a cosine.
            reach = np.sqrt(_ratio(space.ancestors @ (in_query**2 * mass), self._for_each_term(query_size)))
        return _Tables(
            expansion_starts=ancestor_starts,
            expansion=ancestors,
            values=np.stack([shared, mass], axis=1),
            query_size=query_size,
            reach=reach,
        )

    def _for_each_term(self, by_axis: Floats) -> Floats:
        """The value of each term's axis, or 0 for a term that is not scored."""
        return np.append(by_axis, 0)[self._column_of]

    def reach(self, weights: Floats) -> Floats:
        """Return the most that having each term can add to a case's weighted score, shape (terms,).

        Takes the weights of the query's axes, shape (axes,).
        """
        return np.asarray(self._tables.reach * self._for_each_term(weights * self._axis_confidence))

    def scores(self, cases: TermRows, rows: Integers) -> Floats:
        """Return the scores, from 0 to 1, of the given `rows` of `cases`, shape (rows, axes)."""
        tables = self._tables
        shared, case_size, strongest = term_kernels.sums_by_axis(
            rows,
            cases.starts,
            cases.terms,
            cases.confidences,
            self._strengths,
            self._column_of,
            self._axis_count,
            tables.expansion_starts,
            tables.expansion,
            tables.values,
        )
        # The sums count each term at its strength. Where `strongest` is in a denominator it cancels that, so
        # that the case's strongest term is a full member. Both sides' confidence is applied once, at the end.
        match self._measure:
            case Measure.VS | Measure.VS_WEIGHTED:
                scores = _ratio(shared, np.sqrt(case_size * strongest * tables.query_size))
            case Measure.NTO:
                smaller_size = np.minimum(case_size, strongest * tables.query_size)
                scores = np.minimum(_ratio(shared, smaller_size), 1)
            case Measure.IC:
                scores = _ratio(shared, case_size * tables.query_size)
            case Measure.IC_BEST_MATCH:
                query_to_case = _ratio(self._best_match_sums(cases, rows), strongest * tables.query_size)
                case_to_query = _ratio(shared, case_size)
                scores = (query_to_case + case_to_query) / 2
        is_guessed_judgement = self._is_judgement & (strongest < 1)
        scores[is_guessed_judgement] = 0
        return np.asarray(scores * np.sqrt(strongest) * self._axis_confidence)

    def _best_match_sums(self, cases: TermRows, rows: Integers) -> Floats:
        """For each row and axis, the sum over the query's terms of each one's best match in the row."""
        # This array is large. Keeping it alive through the rest of `scores` can double the time.
        best_matches = term_kernels.best_matches(
            rows, cases.starts, cases.terms, cases.confidences, self._strengths, self._lin
        )
        return np.asarray(best_matches @ self._membership)


def _column_of_each_term(space: TermSpace, axes: Sequence[str]) -> Integers:
    """The place of each term's axis among `axes`."""
    column_of_axis = [axes.index(name) if name in axes else _NOT_SCORED for name in space.axes]
    column_of_axis.append(_NOT_SCORED)  # This is for the term numbers that belong to no axis.
    return np.take(column_of_axis, space.axis_of)


def _strength_of_each_confidence(confirmed_only: bool) -> Floats:
    """A table from a confidence in 255ths to its square."""
    strengths = (np.arange(CONFIRMED + 1) / CONFIRMED) ** 2
    if confirmed_only:
        strengths[:CONFIRMED] = 0
    return strengths


def _padded_to_lanes(by_query_term: Floats) -> Floats:
    """With rows of zeros added, because `best_matches` takes several query terms at once."""
    spare_rows = -len(by_query_term) % term_kernels.LANES
    return np.pad(by_query_term, ((0, spare_rows), (0, 0)))


def _columns_in_row(matrix: csr_array, row: int) -> Integers:
    columns: Integers = matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]
    return columns


def _ratio(numerator: Floats, denominator: Floats) -> Floats:
    """Zero where the denominator is zero."""
    return np.asarray(np.divide(numerator, denominator, out=np.zeros(numerator.shape), where=denominator > 0))
