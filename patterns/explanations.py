"""What sets a group apart, after Klarigi (Slater and others, 2021).

`holds` has a row for each entity and a column for each term, which counts its descendants too. Rows outside
the group are what it is compared with.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats
from scipy.sparse import csr_array

from similarity.space import Floats, Integers, Mask

MOST_CLAUSES = 4
SIGNIFICANCE = 0.05
_FEWEST_MEMBERS = 3
_TERMS_PAIRED = 60
_WORTH_A_TERM = 0.01  # of F1
_LEVEL_FOR_PAIRS = 0.1  # their part of the significance level


@dataclass(frozen=True)
class TermScores:
    members: Integers
    outsiders: Integers
    inclusivity: Floats
    exclusivity: Floats  # the share of outsiders who lack the term
    exclusion: Floats  # Klarigi's: how far the term raises the chance of being a member
    r: Floats
    p: Floats  # one-sided hypergeometric, with Holm's correction


@dataclass(frozen=True)
class Explanation:
    """An entity fits if it holds every term of any one clause."""

    clauses: list[tuple[int, ...]]
    members: int
    outsiders: int
    inclusivity: float
    exclusivity: float
    is_significant: bool

    @classmethod
    def of(
        cls, clauses: list[tuple[int, ...]], holds: csr_array, group: Mask, is_significant: bool = False
    ) -> "Explanation":
        fit = fitting(clauses, holds)
        members, outsiders = int(fit[group].sum()), int(fit[~group].sum())
        sizes = max(int(group.sum()), 1), max(int((~group).sum()), 1)
        return cls(clauses, members, outsiders, members / sizes[0], 1 - outsiders / sizes[1], is_significant)


def fitting(clauses: Sequence[tuple[int, ...]], holds: csr_array) -> Mask:
    fit = np.zeros(holds.shape[0], bool)
    for clause in clauses:
        fit |= holds[:, list(clause)].sum(axis=1) == len(clause)
    return fit


def specificities(ancestors: csr_array, axis_of: Integers) -> Floats:
    """Seco's information content within each axis: 1 for a leaf, and near 0 for a term above all others."""
    below = np.maximum(ancestors.sum(axis=0), 1)
    return np.asarray(1 - np.log(below) / np.log(np.bincount(axis_of)[axis_of] + 1))


def score_terms(holds: csr_array, group: Mask) -> TermScores:
    size, total = int(group.sum()), len(group)
    members, holders = (np.asarray(rows.sum(axis=0), int) for rows in (holds[group], holds))
    inclusivity = members / max(size, 1)
    exclusion = members / np.maximum(holders, 1) - size / max(total, 1)
    both = inclusivity + exclusion
    r = np.divide(2 * inclusivity * exclusion, both, out=np.zeros(len(both)), where=exclusion > 0)
    tested = np.flatnonzero(holders)
    raw = _enrichment(members[tested], holders[tested], size, total)
    order, p = np.argsort(raw), np.ones(len(members))
    p[tested[order]] = np.maximum.accumulate(raw[order] * np.arange(len(raw), 0, -1)).clip(max=1)
    exclusivity = 1 - (holders - members) / max(total - size, 1)
    return TermScores(members, holders - members, inclusivity, exclusivity, exclusion, r, p)


def candidates(scores: TermScores, specificity: Floats) -> Mask:
    return (specificity >= 0.4) & (scores.r >= 0.1) & (scores.exclusion >= 0.05)


def step_down(holds: csr_array, group: Mask, specificity: Floats) -> Explanation:
    """The paper's search: lower the cut-offs on r, then on specificity, then the share to be covered."""
    scores, members = score_terms(holds, group), holds[group]
    allowed = candidates(scores, specificity)
    sets = [
        np.flatnonzero(allowed & (scores.r >= least_r / 20) & (specificity >= least_specificity / 20))
        for least_specificity in range(14, 7, -1)
        for least_r in range(14, 1, -1)
    ]
    covered = [np.count_nonzero(members[:, terms].sum(axis=1)) for terms in sets]
    chosen = next(
        terms
        for wanted in range(20, -1, -1)
        for terms, count in zip(sets, covered, strict=True)
        if 20 * count >= wanted * group.sum()
    )
    return Explanation.of([(int(term),) for term in chosen], holds, group)


def explain(holds: csr_array, group: Mask, ancestors: csr_array, specificity: Floats) -> Explanation:
    """A few terms, or pairs of terms, chosen one by one for their F1 at telling members from outsiders.

    Each must be enriched among those that nothing explains yet, with Bonferroni's correction for all that
    were tried. No term is above or below one of another clause. Where nothing is significant, the one
    term that fits best is given, and marked as such.
    """
    scores, size = score_terms(holds, group), int(group.sum())
    ranked = np.lexsort((-specificity, -scores.r))
    terms = ranked[(scores.r[ranked] > 0) & (scores.members[ranked] >= _FEWEST_MEMBERS)][:_TERMS_PAIRED]
    columns, above = holds[:, terms].astype(np.int32), ancestors[terms][:, terms].toarray() > 0
    related = above | above.T
    # The diagonal stands for single terms.
    is_pair = ~np.eye(len(terms), dtype=bool)
    offered = np.triu(~related | ~is_pair)
    testable = _testable(scores.members + scores.outsiders, size, len(group))
    tries = np.where(is_pair, testable**2 / 2 / _LEVEL_FOR_PAIRS, testable / (1 - _LEVEL_FOR_PAIRS))
    finer = 1e-6 * np.minimum.outer(specificity[terms], specificity[terms])

    clauses: list[tuple[int, ...]] = []
    fit, best = np.zeros(len(group), bool), 0.0
    while offered.any() and len(clauses) < MOST_CLAUSES and (left := group & ~fit).any():
        members, holders = ((columns[rows].T @ columns[rows]).toarray() for rows in (left, ~fit))
        f1 = 2 * (members + size - left.sum()) / (holders + fit.sum() + size)
        p = np.ones(f1.shape)
        worth = f1 - _WORTH_A_TERM * (1 + is_pair)
        tested = offered & (members >= _FEWEST_MEMBERS) & (worth > best)
        p[tested] = _enrichment(members[tested], holders[tested], int(left.sum()), int((~fit).sum()))
        if not (passed := tested & (p * tries < SIGNIFICANCE)).any():
            break
        one, other = np.unravel_index(np.where(passed, worth + finer, -1).argmax(), f1.shape)
        clauses.append(tuple(dict.fromkeys([int(terms[one]), int(terms[other])])))
        fit, best = fitting(clauses, holds), f1[one, other]
        free = ~(related[one] | related[other])
        offered &= np.outer(free, free)
    if clauses or not len(terms):
        return Explanation.of(clauses, holds, group, bool(clauses))
    # One member fewer, so that a rare term does not win by luck.
    fits = (scores.members - 1) / (scores.members + scores.outsiders + size) + 1e-6 * specificity
    return Explanation.of([(int(terms[fits[terms].argmax()]),)], holds, group)


def _testable(holders: Integers, size: int, total: int) -> int:
    """Tarone's count: a term too rare ever to be significant needs no correcting for."""
    holders = holders[holders >= _FEWEST_MEMBERS]
    least = np.sort(_enrichment(np.minimum(holders, size), holders, size, total))
    return max(int(np.count_nonzero(least * np.arange(1, len(least) + 1) < SIGNIFICANCE)), 1)


def _enrichment(members: Integers, holders: Integers, size: int, total: int) -> Floats:
    return np.asarray(stats.hypergeom.sf(members - 1, total, size, holders))
