"""The results of a study of term pairs."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np
from scipy.stats import spearmanr

from pse_reporting.studies.models import Pair, Study
from similarity.reliability import intraclass_correlations, well_agreed


@dataclass(frozen=True)
class RatedPair:
    pair: Pair
    mean: float
    is_well_agreed: bool


@dataclass(frozen=True)
class TermResults:
    rated: list[RatedPair]  # those that every rater judged in time
    incomplete: int
    raters: int
    median_latency: float | None
    iccs: dict[str, tuple[float | None, float | None]]  # over all, and over the well agreed
    spearman: dict[str, tuple[float | None, float | None]]


def term_results(study: Study) -> TermResults:
    pairs = list(
        study.pairs.filter(practice=False).select_related("first", "second").prefetch_related("ratings")
    )
    given = [
        {rating.rater_id: rating.value for rating in pair.ratings.all() if rating.value is not None}
        for pair in pairs
    ]
    raters = sorted({rater for own in given for rater in own})
    complete = [
        (pair, own) for pair, own in zip(pairs, given, strict=True) if raters and len(own) == len(raters)
    ]
    ratings = np.array([[own[rater] for rater in raters] for _, own in complete], float).reshape(
        len(complete), len(raters)
    )
    can_compare = min(ratings.shape) > 1
    agreed = well_agreed(ratings) if can_compare else np.zeros(len(complete), dtype=bool)
    rated = [
        RatedPair(pair, float(row.mean()), bool(ok))
        for (pair, _), row, ok in zip(complete, ratings, agreed, strict=True)
    ]
    iccs = intraclass_correlations(ratings) if can_compare else {}
    agreed_iccs = intraclass_correlations(ratings[agreed]) if agreed.sum() > 1 else {}
    latencies = [
        r.latency_ms for pair in pairs for r in pair.ratings.all() if r.value is not None and r.latency_ms
    ]
    return TermResults(
        rated,
        len(pairs) - len(complete),
        len(raters),
        median(latencies) / 1000 if latencies else None,
        {name: (value, agreed_iccs.get(name)) for name, value in iccs.items()},
        {
            m: (_spearman(rated, m), _spearman([each for each in rated if each.is_well_agreed], m))
            for m in study.methods
        },
    )


def _spearman(rated: Sequence[RatedPair], method: str) -> float | None:
    means, scores = [each.mean for each in rated], [each.pair.scores[method] for each in rated]
    return (
        float(spearmanr(means, scores).statistic)
        if len(rated) > 2 and min(len(set(means)), len(set(scores))) > 1
        else None
    )
