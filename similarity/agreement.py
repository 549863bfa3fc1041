"""The expert review of Kang and Gong (2017): what to rate, and how well a measure agrees.

Ratings run from 1 (irrelevant) to 4 (highly relevant). Two ratings agree if both are 1 or 2, or both 3 or 4.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

import numpy as np
import scipy
from numpy.random import Generator

from similarity.space import Floats, Integers

RELEVANT_FROM = 3
NON_ZERO_SAMPLED = 15
ZERO_SAMPLED = 5
RANDOM_LABELINGS = 10_000

_NEARLY_ZERO = 1e-12
_ROUNDING_ERROR = 1e-9


def sample_for_review(scores: Floats, random: Generator) -> Integers:
    """Choose the cases that experts will rate for one query.

    Takes the scores, shape (cases, measures), and a generator that breaks ties. Returns up to 20 row
    numbers: 15 spread evenly over the non-zero scores, highest first, and then 5 that score zero.
    """
    # Each measure is scaled to its own best score before they are pooled, so that none is favoured.
    best_by_measure = np.maximum(scores.max(axis=0, initial=0), _NEARLY_ZERO)
    pooled = (scores / best_by_measure).mean(axis=1)

    shuffled = random.permutation(len(pooled))
    above_zero = shuffled[pooled[shuffled] > 0]
    at_zero = shuffled[pooled[shuffled] == 0]
    return np.array([*_spread_evenly(above_zero, pooled), *at_zero[:ZERO_SAMPLED]], np.int64)


def _spread_evenly(rows: Integers, scores: Floats) -> list[int]:
    """The rows whose scores are nearest to even steps from the highest down to the lowest."""
    if not len(rows):
        return []
    targets = np.linspace(scores[rows].max(), scores[rows].min(), min(NON_ZERO_SAMPLED, len(rows)))
    chosen = []
    remaining = rows
    for target in targets:
        nearest = np.abs(scores[remaining] - target).argmin()
        chosen.append(remaining[nearest])
        remaining = np.delete(remaining, nearest)
    return chosen


def majority(ratings: Sequence[int]) -> int | None:
    """Take one case's ratings, and return the middle one on the side that most raters took.

    Returns None if the raters split evenly.
    """
    relevant = [rating for rating in ratings if rating >= RELEVANT_FROM]
    irrelevant = [rating for rating in ratings if rating < RELEVANT_FROM]
    if len(relevant) == len(irrelevant):
        return None
    larger_side = relevant if len(relevant) > len(irrelevant) else irrelevant
    return median_low(larger_side)


def agreement_ratio(scores: Sequence[Sequence[float]], gold: Sequence[Sequence[int]]) -> float:
    """Return the share of cases, from 0 to 1, on which a measure agrees with the experts.

    Takes the measure's `scores` and the experts' `gold` ratings: each has a list for each query, with a value
    for each case. The measure labels as many cases relevant as the experts did: its highest scoring.
    Where tied scores straddle that line, the result is the mean over every way of breaking the tie.
    """
    agreed = 0.0
    for query_scores, ratings in zip(scores, gold, strict=True):
        is_relevant = np.array(ratings) >= RELEVANT_FROM
        values = np.array(query_scores)
        scoring_higher = (values[:, None] < values).sum(axis=1)
        scoring_the_same = (values[:, None] == values).sum(axis=1)
        chance_of_label = np.clip((is_relevant.sum() - scoring_higher) / scoring_the_same, 0, 1)
        agreed += np.where(is_relevant, chance_of_label, 1 - chance_of_label).sum()
    return agreed / sum(map(len, gold))


def random_ratios(gold: Sequence[Sequence[int]], random: Generator) -> Floats:
    """Return the agreement ratios, shape (10,000,), of labelings that shuffle each query's labels.

    Takes the experts' ratings, a list for each query, and the generator that shuffles them.
    """
    agreed = np.zeros(RANDOM_LABELINGS)
    for ratings in gold:
        is_relevant = np.array(ratings) >= RELEVANT_FROM
        labelings = random.permuted(np.tile(is_relevant, (RANDOM_LABELINGS, 1)), axis=1)
        agreed += (labelings == is_relevant).sum(axis=1)
    return agreed / sum(map(len, gold))


@dataclass(frozen=True)
class AgainstChance:
    """A measure's agreement ratio, with two tests of whether chance could have given it.

    `t` is the paper's one-sample t-test, signed so that positive is better than chance. It and `t_test_p`
    are None if every random labeling agrees equally. `permutation_p` is the share of them that do as well.
    """

    ratio: float
    t: float | None
    t_test_p: float | None
    permutation_p: float


def against_chance(ratio: float, by_chance: Floats) -> AgainstChance:
    """Take an `agreement_ratio` and the `random_ratios` of the same ratings, and return both tests."""
    as_good = int((by_chance >= ratio - _ROUNDING_ERROR).sum())
    permutation_p = (1 + as_good) / (1 + len(by_chance))
    if np.ptp(by_chance) == 0:
        return AgainstChance(ratio, t=None, t_test_p=None, permutation_p=permutation_p)
    test = scipy.stats.ttest_1samp(by_chance, ratio)
    return AgainstChance(
        ratio, t=-float(test.statistic), t_test_p=float(test.pvalue), permutation_p=permutation_p
    )


@dataclass(frozen=True)
class RaterAgreement:
    """The `share` of pairs of raters who took the same side, and Fleiss's `kappa`.

    Kappa is None if every rating is on one side.
    """

    share: float
    kappa: float | None


def rater_agreement(ratings_by_case: Sequence[Sequence[int]]) -> RaterAgreement | None:
    """Take each case's ratings, and return how far the raters agree on relevant or not.

    Only cases that at least two people rated count. Returns None if there are none.
    """
    cases = [ratings for ratings in ratings_by_case if len(ratings) > 1]
    if not cases:
        return None
    share = float(np.mean([_share_of_pairs_agreeing(ratings) for ratings in cases]))
    share_relevant = sum(map(_count_relevant, cases)) / sum(map(len, cases))
    by_chance = share_relevant**2 + (1 - share_relevant) ** 2
    if by_chance >= 1:
        return RaterAgreement(share, kappa=None)
    return RaterAgreement(share, kappa=(share - by_chance) / (1 - by_chance))


def _count_relevant(ratings: Sequence[int]) -> int:
    return sum(rating >= RELEVANT_FROM for rating in ratings)


def _share_of_pairs_agreeing(ratings: Sequence[int]) -> float:
    raters = len(ratings)
    relevant = _count_relevant(ratings)
    irrelevant = raters - relevant
    agreeing = relevant * (relevant - 1) + irrelevant * (irrelevant - 1)
    return agreeing / (raters * (raters - 1))
