"""The expert review of Kang and Gong (2017): what to rate, and how well a measure agrees.

Ratings run from 1 (irrelevant) to 4 (highly relevant). Two ratings agree if both are 1 or 2, or both 3 or 4.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median_low

import numpy as np
from numpy.random import Generator
from scipy import stats

from similarity.space import Floats, Integers

RELEVANT_FROM = 3
NON_ZERO_SAMPLED, ZERO_SAMPLED = 15, 5
RANDOM_LABELINGS = 10_000


def sample_for_review(scores: Floats, random: Generator) -> Integers:
    """Rows of a case-by-measure matrix: 15 spread evenly over the non-zero scores, and 5 at zero.

    Each measure is scaled to its own best score before they are pooled, so that none is favoured.
    """
    pooled = (scores / np.maximum(scores.max(axis=0, initial=0), 1e-12)).mean(axis=1)
    shuffled = random.permutation(len(pooled))
    left, chosen = shuffled[pooled[shuffled] > 0], []
    if len(left):
        for target in np.linspace(pooled[left].max(), pooled[left].min(), min(NON_ZERO_SAMPLED, len(left))):
            nearest = np.abs(pooled[left] - target).argmin()
            chosen.append(left[nearest])
            left = np.delete(left, nearest)
    return np.array([*chosen, *shuffled[pooled[shuffled] == 0][:ZERO_SAMPLED]], np.int64)


def majority(ratings: Sequence[int]) -> int | None:
    """The middle rating on the side that most raters took. None if they split evenly."""
    relevant = [rating for rating in ratings if rating >= RELEVANT_FROM]
    others = [rating for rating in ratings if rating < RELEVANT_FROM]
    if len(relevant) == len(others):
        return None
    return median_low(relevant if len(relevant) > len(others) else others)


def agreement_ratio(scores: Sequence[Sequence[float]], gold: Sequence[Sequence[int]]) -> float:
    """For each query, the measure labels as many cases relevant as the experts did: its highest scoring.

    Where tied scores straddle that line, this is the mean over every way of breaking the tie.
    """
    agreed = 0.0
    for own, ratings in zip(scores, gold, strict=True):
        relevant, values = np.array(ratings) >= RELEVANT_FROM, np.array(own)
        above, tied = (values[:, None] < values).sum(axis=1), (values[:, None] == values).sum(axis=1)
        labelled = np.clip((relevant.sum() - above) / tied, 0, 1)
        agreed += np.where(relevant, labelled, 1 - labelled).sum()
    return agreed / sum(map(len, gold))


def random_ratios(gold: Sequence[Sequence[int]], random: Generator) -> Floats:
    """The agreement of 10,000 labelings that shuffle each query's labels."""
    agreed = np.zeros(RANDOM_LABELINGS)
    for ratings in gold:
        relevant = np.array(ratings) >= RELEVANT_FROM
        agreed += (random.permuted(np.tile(relevant, (RANDOM_LABELINGS, 1)), axis=1) == relevant).sum(axis=1)
    return agreed / sum(map(len, gold))


@dataclass(frozen=True)
class AgainstChance:
    ratio: float
    t: float | None  # the paper's one-sample t-test, signed so that positive is better than chance
    t_test_p: float | None
    permutation_p: float


def against_chance(ratio: float, by_chance: Floats) -> AgainstChance:
    permutation_p = (1 + int((by_chance >= ratio - 1e-9).sum())) / (1 + len(by_chance))
    if np.ptp(by_chance) == 0:
        return AgainstChance(ratio, None, None, permutation_p)
    test = stats.ttest_1samp(by_chance, ratio)
    return AgainstChance(ratio, -float(test.statistic), float(test.pvalue), permutation_p)


@dataclass(frozen=True)
class RaterAgreement:
    share: float  # of pairs of raters on the same side
    kappa: float | None  # Fleiss's


def rater_agreement(ratings_by_case: Sequence[Sequence[int]]) -> RaterAgreement | None:
    """On relevant or not, over the cases that at least two people rated."""
    sides = [
        Counter(rating >= RELEVANT_FROM for rating in ratings)
        for ratings in ratings_by_case
        if len(ratings) > 1
    ]
    if not sides:
        return None
    share = float(
        np.mean([sum(n * (n - 1) for n in c.values()) / (c.total() * (c.total() - 1)) for c in sides])
    )
    relevant = sum(side[True] for side in sides) / sum(side.total() for side in sides)
    by_chance = relevant**2 + (1 - relevant) ** 2
    return RaterAgreement(share, (share - by_chance) / (1 - by_chance) if by_chance < 1 else None)
