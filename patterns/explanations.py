"""What sets a group apart, after Klarigi (Slater and others, 2021).

Throughout, `holds` has a row for each entity and a column for each term, set where the entity has that term
or one under it. `group` says of each row whether it is a member. The other rows are the outsiders, with whom
the members are compared.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import scipy
from scipy.sparse import csr_array

from similarity.space import Floats, Integers, Mask

MOST_CLAUSES = 4
SIGNIFICANCE = 0.05
_FEWEST_MEMBERS = 3
_MOST_TERMS_PAIRED = 60
_F1_THAT_A_TERM_MUST_ADD = 0.01
_SHARE_OF_SIGNIFICANCE_FOR_PAIRS = 0.1
# Specificity weighs so little beside a fit that it only breaks ties.
_WEIGHT_OF_SPECIFICITY = 1e-6

# These are Klarigi's own settings. Its search lowers each cut-off in twentieths.
_LEAST_SPECIFICITY = 0.4
_LEAST_R = 0.1
_LEAST_EXCLUSION = 0.05
_STEPS = 20
_SPECIFICITY_CUT_OFFS = [step / _STEPS for step in range(14, 7, -1)]
_R_CUT_OFFS = [step / _STEPS for step in range(14, 1, -1)]

Clause = tuple[int, ...]  # These are the columns of terms that an entity must all hold.


@dataclass(frozen=True)
class TermScores:
    """How well each term tells members from outsiders. Each array has a value for each term.

    Attributes:
        members: How many members hold the term.
        outsiders: How many outsiders hold it.
        inclusivity: The share of members who hold it.
        exclusivity: The share of outsiders who lack it.
        exclusion: Klarigi's measure of how far holding it raises the chance of being a member.
        r: The harmonic mean of inclusivity and exclusion, or 0 unless exclusion is positive.
        p: The one-sided hypergeometric chance of so many members, with Holm's correction.
    """

    members: Integers
    outsiders: Integers
    inclusivity: Floats
    exclusivity: Floats
    exclusion: Floats
    r: Floats
    p: Floats


@dataclass(frozen=True)
class Explanation:
    """A description of a group. An entity fits it if it holds every term of any one clause.

    Attributes:
        clauses: The columns of each clause's terms.
        members: How many members fit.
        outsiders: How many outsiders fit.
        inclusivity: The share of members who fit.
        exclusivity: The share of outsiders who do not.
        is_significant: Whether every clause passed its test.
    """

    clauses: list[Clause]
    members: int
    outsiders: int
    inclusivity: float
    exclusivity: float
    is_significant: bool

    @classmethod
    def of(
        cls, clauses: list[Clause], holds: csr_array, group: Mask, is_significant: bool = False
    ) -> "Explanation":
        """Measure how well some clauses describe a group.

        Args:
            clauses: The columns of each clause's terms.
            holds: The terms of each entity.
            group: Which entities are members.
            is_significant: Whether the clauses passed a test. None is made here.

        Returns:
            The clauses, with their figures.
        """
        fits = fitting(clauses, holds)
        members = int(fits[group].sum())
        outsiders = int(fits[~group].sum())
        return cls(
            clauses=clauses,
            members=members,
            outsiders=outsiders,
            inclusivity=members / max(int(group.sum()), 1),
            exclusivity=1 - outsiders / max(int((~group).sum()), 1),
            is_significant=is_significant,
        )


def fitting(clauses: Sequence[Clause], holds: csr_array) -> Mask:
    """Find the entities that fit some clauses.

    Args:
        clauses: The columns of each clause's terms.
        holds: The terms of each entity.

    Returns:
        For each entity, whether it holds every term of any one clause.
    """
    fits = np.zeros(holds.shape[0], bool)
    for clause in clauses:
        fits |= holds[:, list(clause)].sum(axis=1) == len(clause)
    return fits


def specificities(ancestors: csr_array, axis_of: Integers) -> Floats:
    """Work out Seco's information content of each term, within its axis.

    Args:
        ancestors: A row for each term, set in its own column and in those of the terms above it.
        axis_of: The number of each term's axis.

    Returns:
        For each term, from 1 for a leaf to near 0 for one above all others.
    """
    terms_at_or_under = np.maximum(ancestors.sum(axis=0), 1)
    terms_on_axis = np.bincount(axis_of)[axis_of]
    return np.asarray(1 - np.log(terms_at_or_under) / np.log(terms_on_axis + 1))


def score_terms(holds: csr_array, group: Mask) -> TermScores:
    """Score each term by itself.

    Args:
        holds: The terms of each entity.
        group: Which entities are members.

    Returns:
        The figures of every term.
    """
    group_size = int(group.sum())
    total = len(group)
    members = np.asarray(holds[group].sum(axis=0), int)
    holders = np.asarray(holds.sum(axis=0), int)
    outsiders = holders - members

    inclusivity = members / max(group_size, 1)
    exclusion = members / np.maximum(holders, 1) - group_size / max(total, 1)
    r = np.zeros(len(members))
    np.divide(2 * inclusivity * exclusion, inclusivity + exclusion, out=r, where=exclusion > 0)

    p = np.ones(len(members))
    tested = np.flatnonzero(holders)
    p[tested] = _holm_corrected(_enrichment(members[tested], holders[tested], group_size, total))
    return TermScores(
        members=members,
        outsiders=outsiders,
        inclusivity=inclusivity,
        exclusivity=1 - outsiders / max(total - group_size, 1),
        exclusion=exclusion,
        r=r,
        p=p,
    )


def candidates(scores: TermScores, specificity: Floats) -> Mask:
    """Find the terms that Klarigi's search may use.

    Args:
        scores: What `score_terms` gives.
        specificity: Each term's, from 0 to 1.

    Returns:
        For each term, whether it reaches the paper's least specificity, r and exclusion.
    """
    is_specific = specificity >= _LEAST_SPECIFICITY
    return is_specific & (scores.r >= _LEAST_R) & (scores.exclusion >= _LEAST_EXCLUSION)


def step_down(
    holds: csr_array, group: Mask, specificity: Floats, scores: TermScores | None = None
) -> Explanation:
    """Describe a group by Klarigi's search.

    It lowers the cut-off on r, then that on specificity, and last the share of the members to be covered.

    Args:
        holds: The terms of each entity.
        group: Which entities are members.
        specificity: Each term's, from 0 to 1.
        scores: What `score_terms` gives, if the caller has it already.

    Returns:
        The first set of terms that covers enough, each as a clause. It is never marked as significant.
    """
    scores = scores or score_terms(holds, group)
    is_candidate = candidates(scores, specificity)
    term_sets = []
    for least_specificity in _SPECIFICITY_CUT_OFFS:
        for least_r in _R_CUT_OFFS:
            passes = is_candidate & (scores.r >= least_r) & (specificity >= least_specificity)
            term_sets.append(tuple(np.flatnonzero(passes).tolist()))

    members_terms = holds[group]
    group_size = max(int(group.sum()), 1)
    steps_covered = {}
    for terms in dict.fromkeys(term_sets):
        members_covered = np.count_nonzero(members_terms[:, list(terms)].sum(axis=1))
        steps_covered[terms] = _STEPS * members_covered // group_size
    chosen = max(steps_covered, key=lambda terms: steps_covered[terms])
    return Explanation.of([(term,) for term in chosen], holds, group)


def explain(
    holds: csr_array, group: Mask, ancestors: csr_array, specificity: Floats, scores: TermScores | None = None
) -> Explanation:
    """Describe a group by a few terms, or pairs of terms, chosen one by one for their F1.

    Each must be enriched among the entities that nothing explains yet, with Bonferroni's correction for all
    that were tried. No term is above or below one of another clause.

    Args:
        holds: The terms of each entity.
        group: Which entities are members.
        ancestors: A row for each term, set in its own column and in those of the terms above it.
        specificity: Each term's, from 0 to 1. It breaks ties.
        scores: What `score_terms` gives, if the caller has it already.

    Returns:
        The significant clauses or, where there are none, the one term that fits best, marked as not
        significant. It has no clauses if no term is any commoner in the group.
    """
    scores = scores or score_terms(holds, group)
    terms = _promising_terms(scores, specificity)
    if len(terms) == 0:
        return Explanation.of([], holds, group)

    clauses = _ClauseSearch(holds, group, terms, ancestors, specificity, scores).run()
    if clauses:
        return Explanation.of(clauses, holds, group, is_significant=True)

    # It counts one member fewer, so that a rare term does not win by luck.
    fit = (scores.members - 1) / (scores.members + scores.outsiders + int(group.sum()))
    fit += _WEIGHT_OF_SPECIFICITY * specificity
    best_term = int(terms[fit[terms].argmax()])
    return Explanation.of([(best_term,)], holds, group)


def _promising_terms(scores: TermScores, specificity: Floats) -> Integers:
    best_first = np.lexsort((-specificity, -scores.r))
    is_promising = (scores.r[best_first] > 0) & (scores.members[best_first] >= _FEWEST_MEMBERS)
    return best_first[is_promising][:_MOST_TERMS_PAIRED]


class _ClauseSearch:
    """Each of its square arrays has a cell for each pair of `terms`. The diagonal stands for single terms."""

    def __init__(
        self,
        holds: csr_array,
        group: Mask,
        terms: Integers,
        ancestors: csr_array,
        specificity: Floats,
        scores: TermScores,
    ) -> None:
        self._holds = holds
        self._group = group
        self._group_size = int(group.sum())
        self._terms = terms
        self._columns = holds[:, terms].astype(np.int32)

        is_above = ancestors[terms][:, terms].toarray() > 0
        self._is_related = is_above | is_above.T
        self._is_pair = ~np.eye(len(terms), dtype=bool)
        self._tie_break = _WEIGHT_OF_SPECIFICITY * np.minimum.outer(specificity[terms], specificity[terms])

        testable = _count_testable(scores.members + scores.outsiders, self._group_size, len(group))
        correction_for_pairs = testable**2 / 2 / _SHARE_OF_SIGNIFICANCE_FOR_PAIRS
        correction_for_singles = testable / (1 - _SHARE_OF_SIGNIFICANCE_FOR_PAIRS)
        self._correction = np.where(self._is_pair, correction_for_pairs, correction_for_singles)

    def run(self) -> list[Clause]:
        is_offered = np.triu(~self._is_related | ~self._is_pair)
        clauses: list[Clause] = []
        fits = np.zeros(len(self._group), bool)
        f1 = 0.0
        while is_offered.any() and len(clauses) < MOST_CLAUSES and not fits[self._group].all():
            best = self._best_addition(is_offered, fits, f1)
            if best is None:
                break
            first, second, f1 = best
            positions = (first,) if first == second else (first, second)
            clauses.append(tuple(int(self._terms[position]) for position in positions))
            fits = fitting(clauses, self._holds)
            is_unrelated = ~(self._is_related[first] | self._is_related[second])
            is_offered &= np.outer(is_unrelated, is_unrelated)
        return clauses

    def _best_addition(self, is_offered: Mask, fits: Mask, f1_so_far: float) -> tuple[int, int, float] | None:
        """The cell of the significant clause that adds most, and the F1 with it."""
        is_member_left = self._group & ~fits
        members_left = int(is_member_left.sum())
        new_members = self._count_pairs(is_member_left)
        new_holders = self._count_pairs(~fits)
        members_fitting = new_members + self._group_size - members_left
        f1 = 2 * members_fitting / (new_holders + fits.sum() + self._group_size)
        worth = f1 - _F1_THAT_A_TERM_MUST_ADD * (1 + self._is_pair)

        is_tested = is_offered & (new_members >= _FEWEST_MEMBERS) & (worth > f1_so_far)
        entities_left = int((~fits).sum())
        p = np.ones(f1.shape)
        p[is_tested] = _enrichment(
            new_members[is_tested], new_holders[is_tested], members_left, entities_left
        )
        passes = is_tested & (p * self._correction < SIGNIFICANCE)
        if not passes.any():
            return None
        first, second = np.unravel_index(np.where(passes, worth + self._tie_break, -1).argmax(), f1.shape)
        return int(first), int(second), float(f1[first, second])

    def _count_pairs(self, among: Mask) -> Integers:
        """How many of these entities hold both terms of each pair."""
        rows = self._columns[among]
        return np.asarray((rows.T @ rows).toarray())


def _count_testable(holders: Integers, group_size: int, total: int) -> int:
    """This is Tarone's count: a term that is too rare ever to be significant needs no correcting for."""
    holders = holders[holders >= _FEWEST_MEMBERS]
    most_members = np.minimum(holders, group_size)  # No more is possible, so its chance is the whole tail.
    least_possible_p = np.sort(np.exp(scipy.stats.hypergeom.logpmf(most_members, total, group_size, holders)))
    ranks = np.arange(1, len(least_possible_p) + 1)
    return max(int(np.count_nonzero(least_possible_p * ranks < SIGNIFICANCE)), 1)


def _enrichment(members: Integers, holders: Integers, group_size: int, total: int) -> Floats:
    """The chance that at least so many of each term's holders would be members."""
    # Each takes long among many entities, and related terms often have the same counts.
    (members, holders), places = np.unique([members, holders], axis=1, return_inverse=True)
    return np.asarray(scipy.stats.hypergeom.sf(members - 1, total, group_size, holders))[places]


def _holm_corrected(p: Floats) -> Floats:
    smallest_first = np.argsort(p)
    tests_left = np.arange(len(p), 0, -1)
    corrected = np.empty(len(p))
    corrected[smallest_first] = np.maximum.accumulate(p[smallest_first] * tests_left).clip(max=1)
    return corrected
