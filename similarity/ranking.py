"""Ranking cases by the weighted mean of their per-axis scores."""

import os
from collections.abc import Collection, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from narrative.words import BUCKETS
from ontology import AxisKind, Tags, Taxonomy
from similarity.measures import DEFAULT_MEASURE, Measure, Scorer, TermCounts, TermQuery
from similarity.space import Confidences, Floats, Integers, Mask, TermRows, TermSpace
from similarity.term_kernels import within_reach
from similarity.text_kernels import narrative_scores, scoring_at_least
from similarity.texts import Text, TextRows, compare

NARRATIVE = "Narrative"
THREADS = min(os.cpu_count() or 1, 8)

_WEIGHT_BY_KIND = {
    AxisKind.SUBJECT: 1.0,
    AxisKind.CIRCUMSTANCE: 0.2,
    AxisKind.REVIEW: 0.15,
    AxisKind.REMEDY: 0.05,
    AxisKind.UNIT: 0.05,
}
_WEIGHT_OF_NARRATIVE = 0.75

# A match is close by the sum of two scores: its narrative's, and its best on the other axes that can decide.
_CLOSE_BY_BOTH = 0.75
_NARRATIVE_IN_CLOSENESS = 1.5  # So a narrative that scores 0.5 is close, whatever the terms.
_CLOSE_BY_ONE = 0.35  # This is for a query that has only one of the two.

# Cases are scanned in growing blocks. The small first ones set a bar that most later cases cannot reach.
_FIRST_BLOCK = 512
_LARGEST_BLOCK = 131_072
_BLOCK_GROWTH = 4

_DECIMALS = 9  # Scores are rounded, so that noise breaks no tie.
_TIE_MARGIN = 1e-7  # A case this near to the bar is scored, since it may tie and be newer.
_LEAST_SCORE = 1e-10


def default_weights(taxonomy: Taxonomy) -> dict[str, float]:
    """Take a taxonomy, and return the weight that each axis and the narrative have before any vote."""
    weights = {name: _WEIGHT_BY_KIND[axis.kind] for name, axis in taxonomy.items()}
    weights[NARRATIVE] = _WEIGHT_OF_NARRATIVE
    return weights


@dataclass(frozen=True)
class Case:
    """A query, or a case to be found.

    `tags` maps an axis's name to its confirmed term codes. `suggested` maps an axis's name to codes and
    their confidences, from 0 to 1. `text` is the narrative, if it is to be compared.
    """

    tags: Tags = field(default_factory=dict)
    suggested: Confidences = field(default_factory=dict)
    text: Text | None = None

    @classmethod
    def of(cls, given: "Case | Tags") -> "Case":
        """Take a case or bare tags, and return a case."""
        return given if isinstance(given, Case) else cls(given)

    def terms(self) -> Confidences:
        """Return the confirmed terms at a confidence of 1, and the suggested ones on axes that have none."""
        terms = {axis: confidences for axis, confidences in self.suggested.items() if confidences}
        for axis, codes in self.tags.items():
            if codes:
                terms[axis] = dict.fromkeys(codes, 1.0)
        return terms


@dataclass(frozen=True)
class Match:
    """How one case compares with a query.

    `case` is its position in the case base. `axes` has a score from 0 to 1 for every axis that the query
    has, and `score` is their weighted mean. `close` tells a real precedent from a distant likeness.
    """

    case: int
    score: float
    axes: Mapping[str, float]
    close: bool


@dataclass(frozen=True)
class CaseBase:
    """The cases to search, a row for each. `CaseBase.of` builds one.

    `cases_with_word`, shape (BUCKETS,), counts the cases that have each word's hash, out of `size` cases.
    `recency`, shape (rows,), breaks ties: of two equal matches, the greater comes first.
    """

    scorer: Scorer
    terms: TermRows
    texts: TextRows
    cases_with_word: Integers
    size: int
    recency: Integers

    @classmethod
    def of(cls, taxonomy: Taxonomy | TermSpace, cases: Iterable[Case | Tags]) -> "CaseBase":
        """Take a taxonomy and the cases, oldest first, and return a case base held in memory."""
        space = taxonomy if isinstance(taxonomy, TermSpace) else TermSpace(taxonomy)
        all_cases = [Case.of(case) for case in cases]
        terms = space.rows(case.terms() for case in all_cases)
        texts = TextRows.of([case.text for case in all_cases])
        rows = np.arange(len(all_cases))
        return cls(
            scorer=Scorer(space, TermCounts.of(space, terms, rows)),
            terms=terms,
            texts=texts,
            cases_with_word=np.bincount(texts.words, minlength=BUCKETS),
            size=len(all_cases),
            recency=rows,
        )

    def search(
        self,
        query: Case | Tags,
        *,
        measure: Measure | str = DEFAULT_MEASURE,
        weights: Mapping[str, float] | None = None,
        axes: Collection[str] = (),
        terms_only: bool = False,
    ) -> "Search":
        """Take a query, as a case or bare tags, and return a search whose `top` gives the best matches.

        `measure` is a `Measure` or its name. `weights` are positive, by axis name, and an axis that they
        leave out has its `default_weights`. `axes` limits the score to those named. The text's axis is named
        `NARRATIVE`. `terms_only` is the paper's method: confirmed terms on both sides, at equal weights.
        """
        query = Case.of(query)
        taxonomy = self.scorer.space.taxonomy
        if terms_only:
            equal_weights = dict.fromkeys(taxonomy, 1.0)
            return Search(self, Case(query.tags), Measure(measure), equal_weights, axes, confirmed_only=True)
        all_weights = {**default_weights(taxonomy), **(weights or {})}
        return Search(self, query, Measure(measure), all_weights, axes)


@dataclass(frozen=True)
class _Ranked:
    """Rows and their scores, the best first."""

    rows: Integers
    scores: Floats


class Search:
    """One query, ready to be scored against a case base. `axes` names the axes that it is scored on."""

    def __init__(
        self,
        base: CaseBase,
        query: Case,
        measure: Measure,
        weights: Mapping[str, float],
        chosen_axes: Collection[str],
        *,
        confirmed_only: bool = False,
    ) -> None:
        """`CaseBase.search` makes one, and describes what it takes."""

        def is_wanted(axis: str) -> bool:
            return not chosen_axes or axis in chosen_axes

        self._base = base
        space = base.scorer.space
        terms = _without_guessed_judgements(query, space.taxonomy).terms()

        self.axes = [name for name in space.axes if name in terms and is_wanted(name)]
        kinds = [space.taxonomy[name].kind for name in self.axes]
        query_row = space.rows([{name: terms[name] for name in self.axes}])
        self._terms = TermQuery(base.scorer, measure, query_row, self.axes, confirmed_only)
        self._term_axis_count = len(self.axes)

        self._text = None
        if query.text and len(query.text.words) and is_wanted(NARRATIVE):
            self._text = compare(query.text, base.texts, base.cases_with_word, base.size)
            self.axes.append(NARRATIVE)
            kinds.append(AxisKind.SUBJECT)

        self._unit_columns = [column for column, kind in enumerate(kinds) if kind == AxisKind.UNIT]
        self._decisive_columns = _decisive_columns(kinds, chosen_by_name=bool(chosen_axes))
        self._weights = np.array([weights[name] for name in self.axes], np.float64)
        self._weights /= self._weights.sum()

    def top(self, count: int = 10, allowed: Mask | None = None) -> list[Match]:
        """Return up to `count` matches that score above zero, the best first.

        `allowed`, shape (rows,), says which cases may be returned. The result is exact: a case is passed
        over only when the most that it could score is too little.
        """
        if not self._decisive_columns:
            return []
        total = len(self._base.terms)
        if allowed is None:
            allowed = np.ones(total, dtype=bool)
        if THREADS == 1 or total <= _LARGEST_BLOCK:
            return self.matches(self._best_between(0, total, count, allowed))
        return self.matches(self._best_in_threads(count, allowed))

    def scores(self, rows: Integers) -> Floats:
        """Take an array of positions in the case base, and return their scores from 0 to 1, shape (rows,)."""
        return self._combine(self._by_axis(rows))

    def matches(self, rows: Integers) -> list[Match]:
        """Take an array of positions in the case base, and return a match for each, whatever it scores."""
        by_axis = self._by_axis(rows)
        scores = self._combine(by_axis)
        is_close = self._are_close(by_axis)
        rounded = by_axis.round(_DECIMALS).tolist()
        return [
            Match(
                case=int(row),
                score=float(scores[place]),
                axes=dict(zip(self.axes, rounded[place], strict=True)),
                close=bool(is_close[place]),
            )
            for place, row in enumerate(rows)
        ]

    def close_rows(self, allowed: Mask) -> Integers:
        """Take a mask, shape (rows,), and return the position of every allowed case that is a close match."""
        if not self._decisive_columns:
            return np.zeros(0, np.int64)
        if len(allowed) <= _LARGEST_BLOCK:
            return self._close_in_block(0, allowed)
        starts = range(0, len(allowed), _LARGEST_BLOCK)
        blocks = [allowed[start : start + _LARGEST_BLOCK] for start in starts]
        with ThreadPoolExecutor(THREADS) as pool:
            return np.concatenate(list(pool.map(self._close_in_block, starts, blocks)))

    def _close_in_block(self, start: int, block: Mask) -> Integers:
        is_decisive = np.isin(np.arange(self._term_axis_count), self._decisive_columns)
        # A case's best score on those axes is at most the sum of its scores on them.
        reach = self._terms.reach(is_decisive.astype(np.float64))
        if self._text and is_decisive.any():
            needed = _CLOSE_BY_BOTH
            text_weight = _NARRATIVE_IN_CLOSENESS
        else:
            needed = _CLOSE_BY_ONE
            text_weight = 1.0 if self._text else 0.0
        rows = self._rows_that_could_score(needed - _TIE_MARGIN, start, block, reach, text_weight)
        return rows[self._are_close(self._by_axis(rows))]

    def _are_close(self, by_axis: Floats) -> Mask:
        term_columns = [column for column in self._decisive_columns if column < self._term_axis_count]
        by_terms = by_axis[:, term_columns].max(axis=1, initial=0)
        if not self._text:
            return np.asarray(by_terms >= _CLOSE_BY_ONE)
        by_narrative = by_axis[:, -1]
        if not term_columns:
            return np.asarray(by_narrative >= _CLOSE_BY_ONE)
        return np.asarray(by_terms + _NARRATIVE_IN_CLOSENESS * by_narrative >= _CLOSE_BY_BOTH)

    def _best_in_threads(self, count: int, allowed: Mask) -> Integers:
        """Each thread finds the best of its own stretch of rows, and the best of those are kept."""
        edges = np.linspace(0, len(self._base.terms), THREADS + 1, dtype=int)
        best_of_stretch = partial(self._best_between, count=count, allowed=allowed)
        with ThreadPoolExecutor(THREADS) as pool:
            finalists = np.concatenate(list(pool.map(best_of_stretch, edges[:-1], edges[1:])))
        return self._rank(finalists, self.scores(finalists), count).rows

    def _best_between(self, start: int, stop: int, count: int, allowed: Mask) -> Integers:
        best = _Ranked(rows=np.zeros(0, np.int64), scores=np.zeros(0))
        reach = self._terms.reach(self._weights[: self._term_axis_count])
        text_weight = float(self._weights[-1]) if self._text else 0.0
        block_size = _FIRST_BLOCK
        while start < stop:
            needed = best.scores[-1] - _TIE_MARGIN if len(best.scores) == count else _LEAST_SCORE
            block = allowed[start : min(start + block_size, stop)]
            rows = self._rows_that_could_score(needed, start, block, reach, text_weight)
            if len(rows):
                best = self._rank(
                    np.append(best.rows, rows), np.append(best.scores, self.scores(rows)), count
                )
            start += block_size
            block_size = min(_BLOCK_GROWTH * block_size, _LARGEST_BLOCK)
        return best.rows

    def _rows_that_could_score(
        self, needed: float, start: int, block: Mask, reach: Floats, text_weight: float
    ) -> Integers:
        """The allowed rows of a block whose narrative makes up all that their terms must fall short by."""
        terms = self._base.terms
        rows, shortfalls = within_reach(
            start, block, terms.starts, terms.terms, terms.confidences, reach, needed, text_weight
        )
        if self._text:
            return scoring_at_least(rows, shortfalls / text_weight, self._text)
        return rows

    def _rank(self, rows: Integers, scores: Floats, count: int) -> _Ranked:
        bar = np.partition(scores, -count)[-count] if len(scores) > count else 0
        kept = np.flatnonzero((scores > 0) & (scores >= bar))
        recency = self._base.recency[rows[kept]]
        by_score_then_recency = np.lexsort((-recency, -scores[kept]))
        order = kept[by_score_then_recency[:count]]
        return _Ranked(rows[order], scores[order])

    def _by_axis(self, rows: Integers) -> Floats:
        by_axis = self._terms.scores(self._base.terms, rows)
        if self._text:
            by_axis = np.column_stack([by_axis, narrative_scores(rows, self._text)])
        if self._unit_columns:
            # The place counts only as far as what happened is alike, or it would outrank what happened.
            likeness = by_axis[:, self._decisive_columns].max(axis=1, initial=0, keepdims=True)
            by_axis[:, self._unit_columns] = np.minimum(by_axis[:, self._unit_columns], likeness)
        return by_axis

    def _combine(self, by_axis: Floats) -> Floats:
        is_match = by_axis[:, self._decisive_columns].max(axis=1, initial=0) > 0
        return np.asarray((by_axis @ self._weights * is_match).round(_DECIMALS))


def _without_guessed_judgements(query: Case, taxonomy: Taxonomy) -> Case:
    """An error type or an audience is a reviewer's judgement, and a guess at one says little."""
    suggested = {}
    for name, confidences in query.suggested.items():
        if name in taxonomy and taxonomy[name].kind.asked_of_reporter:
            suggested[name] = confidences
    return replace(query, suggested=suggested)


def _decisive_columns(kinds: list[AxisKind], *, chosen_by_name: bool) -> list[int]:
    """The axes on which a match must share something.

    A fall is no precedent for an overdose, even on the same ward and the same short-staffed night.
    Unit axes decide only when they were chosen by name.
    """
    subjects = [column for column, kind in enumerate(kinds) if kind == AxisKind.SUBJECT]
    if subjects:
        return subjects
    all_but_units = [column for column, kind in enumerate(kinds) if kind != AxisKind.UNIT]
    if all_but_units:
        return all_but_units
    return list(range(len(kinds))) if chosen_by_name else []
