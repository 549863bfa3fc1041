"""The results of a study of term pairs: how well the raters agree, and how well each measure follows them."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np
import scipy

from pse_reporting.studies.models import Pair, Study
from similarity.reliability import fullest_panel, intraclass_correlations, well_agreed
from similarity.space import Floats, Mask

_FEWEST_TO_CORRELATE = 3
_MEANINGS = {
    "ICC(1,1)": "One rater, if each pair had different raters",
    "ICC(2,1)": "One rater gives the same rating as another",
    "ICC(3,1)": "One rater rises and falls with another",
    "ICC(1,k)": "The raters' mean, if each pair had different raters",
    "ICC(2,k)": "The raters' mean would be the same with other raters",
    "ICC(3,k)": "The raters' mean is consistent",
    "default": "The one in use",
    "path": "How few steps apart the terms are in the tree",
    "lin": "How specific the term above both is",
    "second-order": "The words found around each term",
    "embedding": "The meaning of their names",
}


@dataclass(frozen=True)
class RatedPair:
    pair: Pair
    mean: float
    is_well_agreed: bool


@dataclass(frozen=True)
class Statistic:
    """A figure over all the pairs, and over the well-agreed ones alone. It is None where undefined."""

    name: str
    all_pairs: float | None
    well_agreed_pairs: float | None

    @property
    def meaning(self) -> str:
        return _MEANINGS[self.name]


@dataclass(frozen=True)
class TermResults:
    # The pairs that anyone judged in time.
    rated: list[RatedPair]
    unrated: int
    raters: int
    # Agreement is measured among so many of the raters, on the pairs that all of those judged.
    raters_compared: int
    pairs_compared: int
    median_seconds: float | None
    intraclass_correlations: list[Statistic]
    spearman_correlations: list[Statistic]

    @property
    def compares_every_answer(self) -> bool:
        return self.raters_compared == self.raters and self.pairs_compared == len(self.rated)


def term_results(study: Study) -> TermResults:
    """Every answer counts towards its pair's mean, so a rater who stops early costs no pair its place."""
    counted = study.pairs.filter(practice=False)
    pairs = list(counted.select_related("first", "second").prefetch_related("ratings"))
    judged = [pair for pair in pairs if _values_by_rater(pair)]
    rater_ids = _raters_who_answered(judged)
    ratings = _ratings_matrix(judged, rater_ids)

    by_the_panel = ratings[:, fullest_panel(ratings)]
    is_compared = np.isfinite(by_the_panel).all(axis=1)
    is_well_agreed = well_agreed(by_the_panel)
    rated = [
        RatedPair(pair, float(np.nanmean(ratings[row])), bool(is_well_agreed[row]))
        for row, pair in enumerate(judged)
    ]
    return TermResults(
        rated=rated,
        unrated=len(pairs) - len(judged),
        raters=len(rater_ids),
        raters_compared=by_the_panel.shape[1],
        pairs_compared=int(is_compared.sum()) if by_the_panel.size else 0,
        median_seconds=_median_seconds(pairs),
        intraclass_correlations=_intraclass_correlations(
            by_the_panel[is_compared], is_well_agreed[is_compared]
        ),
        spearman_correlations=_spearman_correlations(rated, study.methods),
    )


def _values_by_rater(pair: Pair) -> dict[int, int]:
    """The answers that were given in time, by the rater's id."""
    return {rating.rater_id: rating.value for rating in pair.ratings.all() if rating.value is not None}


def _raters_who_answered(pairs: Sequence[Pair]) -> list[int]:
    rater_ids: set[int] = set()
    for pair in pairs:
        rater_ids.update(_values_by_rater(pair))
    return sorted(rater_ids)


def _ratings_matrix(pairs: Sequence[Pair], rater_ids: Sequence[int]) -> Floats:
    """A row for each pair and a column for each rater, with NaN where there is no answer."""
    ratings = np.zeros((len(pairs), len(rater_ids)))
    for row, pair in enumerate(pairs):
        values = _values_by_rater(pair)
        ratings[row] = [values.get(rater_id, np.nan) for rater_id in rater_ids]
    return ratings


def _can_be_compared(ratings: Floats) -> bool:
    pairs, raters = ratings.shape
    return bool(pairs > 1 and raters > 1)


def _median_seconds(pairs: Sequence[Pair]) -> float | None:
    latencies_ms = []
    for pair in pairs:
        for rating in pair.ratings.all():
            if rating.value is not None and rating.latency_ms:
                latencies_ms.append(rating.latency_ms)
    return median(latencies_ms) / 1000 if latencies_ms else None


def _intraclass_correlations(ratings: Floats, is_well_agreed: Mask) -> list[Statistic]:
    if not _can_be_compared(ratings):
        return []
    over_all = intraclass_correlations(ratings)
    well_agreed_ratings = ratings[is_well_agreed]
    over_well_agreed = {}
    if _can_be_compared(well_agreed_ratings):
        over_well_agreed = intraclass_correlations(well_agreed_ratings)
    return [Statistic(name, value, over_well_agreed.get(name)) for name, value in over_all.items()]


def _spearman_correlations(rated: Sequence[RatedPair], methods: Sequence[str]) -> list[Statistic]:
    agreed = [rated_pair for rated_pair in rated if rated_pair.is_well_agreed]
    return [Statistic(method, _spearman(rated, method), _spearman(agreed, method)) for method in methods]


def _spearman(rated: Sequence[RatedPair], method: str) -> float | None:
    means = [rated_pair.mean for rated_pair in rated]
    scores = [rated_pair.pair.scores[method] for rated_pair in rated]
    both_vary = len(set(means)) > 1 and len(set(scores)) > 1
    if len(rated) < _FEWEST_TO_CORRELATE or not both_vary:
        return None
    return float(scipy.stats.spearmanr(means, scores).statistic)
