"""What sets a group of events apart from others, by their confirmed terms."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ontology import AxisKind
from patterns.explanations import (
    SIGNIFICANCE,
    Explanation,
    TermScores,
    explain,
    score_terms,
    specificities,
    step_down,
)
from pse_reporting.accounts.models import User
from pse_reporting.events.id_sets import ids_of
from pse_reporting.events.selection import Selection
from pse_reporting.insights.term_matrix import TermMatrix, rows_visible_to, term_matrix_by_id
from pse_reporting.matching.search.index import current_index
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Axis, Term
from similarity.space import Floats, Integers, Mask

_MOST_TERMS_LISTED = 20
_SMALLEST_P_SHOWN = 0.001
_ONE_PERCENT = 0.01


@dataclass(frozen=True)
class ScoredTerm:
    """One term's figures. `patterns.explanations.TermScores` says what each means."""

    term: Term
    members: int
    outsiders: int
    inclusivity: float
    exclusivity: float
    specificity: float
    p: float

    @property
    def percent_here(self) -> float:
        return 100 * self.inclusivity

    @property
    def percent_elsewhere(self) -> float:
        return 100 * (1 - self.exclusivity)

    @property
    def could_be_chance(self) -> bool:
        return self.p >= SIGNIFICANCE

    @property
    def is_p_too_small_to_show(self) -> bool:
        return self.p < _SMALLEST_P_SHOWN


@dataclass(frozen=True)
class TermSet:
    """An event fits if it has every term of any one clause."""

    clauses: list[list[Term]]
    members: int
    outsiders: int
    inclusivity: float
    exclusivity: float
    is_significant: bool

    @property
    def label(self) -> str:
        return self._in_words("“{}”")

    @property
    def label_without_quotes(self) -> str:
        return self._in_words("{}")

    def _in_words(self, term_format: str) -> str:
        phrases = []
        for clause in self.clauses:
            phrases.append(" with ".join(term_format.format(term) for term in clause))
        return ", or ".join(phrases)


class GroupExplanation:
    """Each part is worked out when it is first asked for."""

    def __init__(self, matrix: TermMatrix, member_ids: Integers, may_explain: Mask) -> None:
        """The matrix has the events of both sides. `may_explain` is as `terms_that_may_explain` gives it."""
        self._taxonomy = matrix.catalogue
        self._holds = matrix.counts_under.copy()
        self._holds.data &= may_explain[self._holds.indices]
        self._holds.eliminate_zeros()
        self._is_member = np.isin(matrix.event_ids, member_ids)
        self._specificity = specificities(self._taxonomy.space.ancestors, self._taxonomy.space.axis_of)
        self.size = int(self._is_member.sum())
        self.others = len(self._is_member) - self.size

    @cached_property
    def _scores(self) -> TermScores:
        return score_terms(self._holds, self._is_member)

    @cached_property
    def best(self) -> TermSet:
        ancestors = self._taxonomy.space.ancestors
        found = explain(self._holds, self._is_member, ancestors, self._specificity, self._scores)
        return _with_terms(found, self._taxonomy)

    @cached_property
    def stepped_down(self) -> TermSet:
        """What Klarigi's own search finds."""
        found = step_down(self._holds, self._is_member, self._specificity, self._scores)
        return _with_terms(found, self._taxonomy)

    @cached_property
    def terms(self) -> list[ScoredTerm]:
        return _best_terms(self._scores, self._specificity, self._taxonomy)

    @property
    def sentence(self) -> str:
        if not self.size or not self.others:
            return "There is nothing to compare: one side has no events."
        if not self.best.is_significant:
            return "No tag sets these events apart by more than chance."
        involve = "involves" if self.best.members == 1 else "involve"
        return f"{self._how_many()} {involve} {self.best.label}. {self._of_the_others()}"

    def _how_many(self) -> str:
        if self.best.members == self.size:
            return f"All {self.size:,} events"
        return f"{self.best.members:,} of the {self.size:,} events"

    def _of_the_others(self) -> str:
        share = self.best.outsiders / self.others
        if share == 0:
            return "None of the others does."
        if share < _ONE_PERCENT:
            return "Under 1% of the others do."
        return f"Among the others, {share:.0%} do."


def comparison(user: User, group: Selection, others: Selection) -> GroupExplanation:
    """An event on both sides is in the group. The terms and units that chose the sides are no explanation."""
    given_terms: list[Term] = []
    for side in (group, others):
        given_terms += [*side.wanted_terms, *side.not_terms]
    is_chosen_by_unit = any(side.units or side.not_units for side in (group, others))
    given_axes = catalogue().axes_of_kind(AxisKind.UNIT) if is_chosen_by_unit else []
    member_ids = ids_of(group.events_for(user))
    matrix = term_matrix_by_id(np.union1d(member_ids, _ids_chosen_by(others, user)))
    may_explain = terms_that_may_explain(matrix.catalogue, given_terms, given_axes)
    return GroupExplanation(matrix, member_ids, may_explain)


def _ids_chosen_by(selection: Selection, user: User) -> Integers:
    if not selection.is_everything:
        return ids_of(selection.events_for(user))
    index = current_index()
    return index.event_ids(rows_visible_to(user, index))


def terms_that_may_explain(
    taxonomy: Catalogue, given_terms: Collection[Term], given_axes: Collection[Axis]
) -> Mask:
    """For each term's id, whether it is off the given axes, and neither above nor below a given term."""
    given_axis_numbers = [taxonomy.space.axes.index(axis.name) for axis in given_axes]
    may_explain = ~np.isin(taxonomy.space.axis_of, given_axis_numbers)
    for term in given_terms:
        ancestor_ids = [ancestor.pk for ancestor in taxonomy.ancestors(term)]
        may_explain[[*ancestor_ids, *taxonomy.descendant_ids(term)]] = False
    return may_explain


def _best_terms(scores: TermScores, specificity: Floats, taxonomy: Catalogue) -> list[ScoredTerm]:
    """Those with the highest r, and of two that tie the more specific."""
    best_first = np.lexsort((-specificity, -scores.r))
    return [
        ScoredTerm(
            term=taxonomy.terms[term_id],
            members=int(scores.members[term_id]),
            outsiders=int(scores.outsiders[term_id]),
            inclusivity=float(scores.inclusivity[term_id]),
            exclusivity=float(scores.exclusivity[term_id]),
            specificity=float(specificity[term_id]),
            p=float(scores.p[term_id]),
        )
        for term_id in best_first[:_MOST_TERMS_LISTED].tolist()
        if scores.r[term_id] > 0
    ]


def _with_terms(explanation: Explanation, taxonomy: Catalogue) -> TermSet:
    """The same explanation, with terms in place of their ids."""
    clauses = []
    for term_ids in explanation.clauses:
        clauses.append([taxonomy.terms[term_id] for term_id in sorted(term_ids)])
    return TermSet(
        clauses=clauses,
        members=explanation.members,
        outsiders=explanation.outsiders,
        inclusivity=explanation.inclusivity,
        exclusivity=explanation.exclusivity,
        is_significant=explanation.is_significant,
    )
