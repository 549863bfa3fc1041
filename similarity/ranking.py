"""Ranking cases by the weighted mean of their per-axis scores."""

import os
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import numpy as np

from narrative.words import BUCKETS
from ontology import AxisKind, Tags, Taxonomy
from similarity.measures import DEFAULT_MEASURE, Measure, Scorer, TermCounts, TermQuery
from similarity.space import Confidences, Floats, Integers, Mask, TermRows, TermSpace
from similarity.term_kernels import within_reach
from similarity.text_kernels import narrative_scores, scoring_at_least
from similarity.texts import Text, TextRows, compare

NARRATIVE = "Narrative"
CLOSE_TERMS = 0.35
CLOSE_NARRATIVE = 0.09
THREADS = min(os.cpu_count() or 1, 8)
_FIRST_BLOCK, _LARGEST_BLOCK = 512, 131_072
_DECIMALS = 9  # so that rounding noise breaks no tie


@dataclass(frozen=True)
class Case:
    tags: Tags = field(default_factory=dict)
    suggested: Confidences = field(default_factory=dict)
    text: Text | None = None

    @classmethod
    def of(cls, given: "Case | Tags") -> "Case":
        return given if isinstance(given, Case) else cls(given)

    def terms(self) -> Confidences:
        """The confirmed terms, and the suggested ones on the axes that have none."""
        confirmed = {axis: dict.fromkeys(codes, 1.0) for axis, codes in self.tags.items() if codes}
        return {axis: own for axis, own in self.suggested.items() if own} | confirmed


@dataclass(frozen=True)
class Match:
    case: int  # position in the case base
    score: float
    axes: Mapping[str, float]  # every axis that the query has
    close: bool


@dataclass(frozen=True)
class CaseBase:
    scorer: Scorer
    terms: TermRows
    texts: TextRows
    cases_with_word: Integers
    size: int  # how many cases the counts are of
    recency: Integers  # of two equal matches, the greater comes first

    @classmethod
    def of(cls, taxonomy: Taxonomy | TermSpace, cases: Iterable[Case | Tags]) -> "CaseBase":
        """Cases held in memory, oldest first."""
        space = taxonomy if isinstance(taxonomy, TermSpace) else TermSpace(taxonomy)
        held = [Case.of(case) for case in cases]
        terms, texts = space.rows(case.terms() for case in held), TextRows.of([case.text for case in held])
        rows = np.arange(len(held))
        scorer = Scorer(space, TermCounts.of(space, terms, rows))
        return cls(scorer, terms, texts, np.bincount(texts.words, minlength=BUCKETS), len(held), rows)

    def search(
        self,
        query: Case | Tags,
        *,
        measure: Measure | str = DEFAULT_MEASURE,
        weights: Mapping[str, float] | None = None,
        axes: Collection[str] = (),
        terms_only: bool = False,
    ) -> "Search":
        """An axis that `weights` leaves out weighs 1. `axes` limits the score to those named.

        `terms_only` is the paper's method: confirmed terms on both sides, at equal weights.
        """
        query = Case.of(query)
        if terms_only:
            return Search(self, Case(query.tags), Measure(measure), {}, axes, confirmed_only=True)
        return Search(self, query, Measure(measure), weights or {}, axes)


class Search:
    def __init__(
        self,
        base: CaseBase,
        query: Case,
        measure: Measure,
        weights: Mapping[str, float],
        only: Collection[str],
        *,
        confirmed_only: bool = False,
    ) -> None:
        space, terms = base.scorer.space, query.terms()
        self.axes = [name for name in space.axes if name in terms and (not only or name in only)]
        self._base = base
        self._terms = TermQuery(
            base.scorer,
            measure,
            space.rows([{name: terms[name] for name in self.axes}]),
            self.axes,
            confirmed_only,
        )
        self._term_axes = len(self.axes)
        kinds = [space.taxonomy[name].kind for name in self.axes]
        self._places = [column for column, kind in enumerate(kinds) if kind == AxisKind.UNIT]
        self._text = None
        if query.text and len(query.text.words) and (not only or NARRATIVE in only):
            self._text = compare(query.text, base.texts, base.cases_with_word, base.size)
            self.axes.append(NARRATIVE)
            kinds.append(AxisKind.SUBJECT)
        self._decisive = _decisive(kinds, chosen=bool(only))
        self._weights = np.array([weights.get(name, 1.0) for name in self.axes], np.float64)
        self._weights /= self._weights.sum()

    def top(self, count: int = 10, allowed: Mask | None = None) -> list[Match]:
        """Exact. A case is passed over only when the most that it could score is too little."""
        total = len(self._base.terms)
        threads = THREADS if total > _LARGEST_BLOCK else 1
        mask = np.ones(total, dtype=bool) if allowed is None else allowed
        if not self._decisive:
            return []
        if threads == 1:
            return self.matches(self._best_between(0, total, count, mask))
        edges = np.linspace(0, total, threads + 1, dtype=int)
        with ThreadPoolExecutor(threads) as pool:
            parts = pool.map(
                lambda start, stop: self._best_between(start, stop, count, mask), edges, edges[1:]
            )
            rows = np.concatenate(list(parts))
        return self.matches(self._best(rows, self.scores(rows), count)[0])

    def scores(self, rows: Integers) -> Floats:
        return self._combine(self._by_axis(rows))

    def matches(self, rows: Integers) -> list[Match]:
        """These cases in this order, whatever they score."""
        by_axis = self._by_axis(rows)
        bars = np.array([CLOSE_NARRATIVE if name == NARRATIVE else CLOSE_TERMS for name in self.axes])
        close = (by_axis >= bars)[:, self._decisive].max(axis=1, initial=False)
        shown = by_axis.round(_DECIMALS).tolist()
        return [
            Match(int(row), float(score), dict(zip(self.axes, own, strict=True)), bool(is_close))
            for row, score, own, is_close in zip(rows, self._combine(by_axis), shown, close, strict=True)
        ]

    def _best_between(self, start: int, stop: int, count: int, allowed: Mask) -> Integers:
        best: tuple[Integers, Floats] = np.zeros(0, np.int64), np.zeros(0)
        reach, size = self._terms.reach(self._weights[: self._term_axes]), _FIRST_BLOCK
        terms, text_weight = self._base.terms, float(self._weights[-1]) if self._text else 0.0
        while start < stop:
            needed = best[1][-1] - 1e-7 if len(best[1]) == count else 1e-10
            block = allowed[start : min(start + size, stop)]
            rows, lacking = within_reach(
                start, block, terms.starts, terms.terms, terms.confidences, reach, needed, text_weight
            )
            if self._text:
                rows = scoring_at_least(rows, lacking / text_weight, self._text)
            if len(rows):
                best = self._best(np.append(best[0], rows), np.append(best[1], self.scores(rows)), count)
            start, size = start + size, min(4 * size, _LARGEST_BLOCK)
        return best[0]

    def _best(self, rows: Integers, scores: Floats, count: int) -> tuple[Integers, Floats]:
        bar = np.partition(scores, -count)[-count] if len(scores) > count else 0
        kept = np.flatnonzero((scores > 0) & (scores >= bar))
        order = kept[np.lexsort((-self._base.recency[rows[kept]], -scores[kept]))[:count]]
        return rows[order], scores[order]

    def _by_axis(self, rows: Integers) -> Floats:
        by_axis = self._terms.scores(self._base.terms, rows)
        if self._text:
            by_axis = np.column_stack([by_axis, narrative_scores(rows, self._text)])
        if self._places:  # the place counts only as far as what happened is alike, or it would outrank that
            likeness = by_axis[:, self._decisive].max(axis=1, initial=0, keepdims=True)
            by_axis[:, self._places] = np.minimum(by_axis[:, self._places], likeness)
        return by_axis

    def _combine(self, by_axis: Floats) -> Floats:
        is_match = by_axis[:, self._decisive].max(axis=1, initial=0) > 0
        return np.asarray((by_axis @ self._weights * is_match).round(_DECIMALS))


def _decisive(kinds: list[AxisKind], *, chosen: bool) -> list[int]:
    """The axes on which a match must share something. A fall is no precedent for an overdose, even on the
    same ward and the same short-staffed night. Unit axes decide only when they were chosen by name."""
    subjects = [column for column, kind in enumerate(kinds) if kind == AxisKind.SUBJECT]
    others = [column for column, kind in enumerate(kinds) if kind != AxisKind.UNIT]
    return subjects or others or (list(range(len(kinds))) if chosen else [])
