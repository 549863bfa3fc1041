"""Ranking cases by the weighted mean of their per-axis scores."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from ontology import AxisKind, Tags, Taxonomy
from similarity.measures import DEFAULT_MEASURE, Measure, Scorer, TermCounts
from similarity.space import Floats, Integers, Mask, TermRows, TermSpace

CLOSE_SCORE = 0.35
_DECIMALS = 9  # so that rounding noise breaks no tie


@dataclass(frozen=True)
class Match:
    case: int  # position in the case base
    score: float
    axes: Mapping[str, float]  # every axis on which the query has terms
    close: bool


@dataclass(frozen=True)
class CaseBase:
    scorer: Scorer
    terms: TermRows
    recency: Integers  # of two equal matches, the greater comes first

    @classmethod
    def of(cls, taxonomy: Taxonomy | TermSpace, cases: Iterable[Tags]) -> "CaseBase":
        """Cases held in memory, oldest first."""
        space = taxonomy if isinstance(taxonomy, TermSpace) else TermSpace(taxonomy)
        terms = space.rows(cases)
        return cls(Scorer(space, TermCounts.of(space, terms)), terms, np.arange(len(terms)))

    def search(
        self,
        query: Tags,
        *,
        measure: Measure | str = DEFAULT_MEASURE,
        weights: Mapping[str, float] | None = None,
        axes: Collection[str] = (),
    ) -> "Search":
        """An axis that `weights` leaves out weighs 1. `axes` limits the score to those named."""
        return Search(self, query, Measure(measure), weights or {}, axes)


class Search:
    def __init__(
        self,
        base: CaseBase,
        query: Tags,
        measure: Measure,
        weights: Mapping[str, float],
        only: Collection[str],
    ) -> None:
        space = base.scorer.space
        self.axes = [name for name in space.axes if query.get(name) and (not only or name in only)]
        self._base = base
        self._measure = measure
        self._query = space.rows([{name: query[name] for name in self.axes}])
        self._columns = [space.axes.index(name) for name in self.axes]
        self._weights = np.array([weights.get(name, 1.0) for name in self.axes])

        kinds = [space.taxonomy[name].kind for name in self.axes]
        self._decisive = _decisive(kinds, chosen=bool(only))
        self._places = [column for column, kind in enumerate(kinds) if kind == AxisKind.UNIT]

    def top(self, count: int = 10, allowed: Mask | None = None) -> list[Match]:
        cases = np.arange(len(self._base.terms)) if allowed is None else np.flatnonzero(allowed)
        return self.matches(self._ranked(cases)[:count])

    def matches(self, cases: Integers) -> list[Match]:
        """These cases in this order, whatever they score."""
        by_axis, scores = self._score(cases)
        close = by_axis[:, self._decisive].max(axis=1, initial=0) >= CLOSE_SCORE
        return [
            Match(int(case), float(score), dict(zip(self.axes, row.tolist(), strict=True)), bool(is_close))
            for case, score, row, is_close in zip(cases, scores, by_axis, close, strict=True)
        ]

    def _ranked(self, cases: Integers) -> Integers:
        _, scores = self._score(cases)
        cases, scores = cases[scores > 0], scores[scores > 0]
        return cases[np.lexsort((-self._base.recency[cases], -scores))]

    def _score(self, cases: Integers) -> tuple[Floats, Floats]:
        by_axis = self._base.scorer.score(self._measure, self._query, self._base.terms.take(cases))
        by_axis = by_axis[:, self._columns]
        likeness = by_axis[:, self._decisive].max(axis=1, initial=0, keepdims=True)
        # The place counts only as far as what happened is alike, or it would outrank that.
        by_axis[:, self._places] = np.minimum(by_axis[:, self._places], likeness)
        scores = by_axis @ (self._weights / self._weights.sum()) * (likeness[:, 0] > 0)
        return by_axis.round(_DECIMALS), scores.round(_DECIMALS)


def _decisive(kinds: list[AxisKind], *, chosen: bool) -> list[int]:
    """The axes on which a match must share something. A fall is no precedent for an overdose, even on the
    same ward and the same short-staffed night. Unit axes decide only when they were chosen by name."""
    subjects = [column for column, kind in enumerate(kinds) if kind == AxisKind.SUBJECT]
    others = [column for column, kind in enumerate(kinds) if kind != AxisKind.UNIT]
    return subjects or others or (list(range(len(kinds))) if chosen else [])
