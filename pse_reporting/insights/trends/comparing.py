"""What sets a group of events apart from others, by their confirmed terms."""

from collections.abc import Collection
from dataclasses import astuple, dataclass

import numpy as np
from django.db.models import QuerySet
from scipy.sparse import csr_array

from patterns.explanations import Explanation, explain, score_terms, specificities, step_down
from pse_reporting.events.models import Event
from pse_reporting.insights.term_matrix import holdings_of, ids_of
from pse_reporting.taxonomy.catalogue import Catalogue
from pse_reporting.taxonomy.models import Axis, Term

TERMS_LISTED = 20


@dataclass(frozen=True)
class ScoredTerm:
    term: Term
    members: int
    outsiders: int
    inclusivity: float
    exclusivity: float
    specificity: float
    p: float


@dataclass(frozen=True)
class TermSet:
    clauses: list[list[Term]]
    members: int
    outsiders: int
    inclusivity: float
    exclusivity: float
    is_significant: bool

    @property
    def label(self) -> str:
        return ", or ".join(" with ".join(f"“{term}”" for term in clause) for clause in self.clauses)


@dataclass(frozen=True)
class GroupExplanation:
    size: int
    others: int
    best: TermSet
    stepped_down: TermSet  # the paper's search
    terms: list[ScoredTerm]

    @property
    def sentence(self) -> str:
        best = self.best
        if not (self.size and self.others):
            return "There is nothing to compare: one side has no events."
        if not best.is_significant:
            return "No tag sets these events apart by more than chance."
        share = 1 - best.exclusivity
        elsewhere = "none" if not share else "under 1%" if share < 0.01 else f"{share:.0%}"
        often = "All" if best.members == self.size else "Mostly" if best.inclusivity > 0.5 else "More often"
        return (
            f"{often} {best.label}: {best.members:,} of these {self.size:,}, against {elsewhere} elsewhere."
        )


def explain_group(
    group: QuerySet[Event],
    others: QuerySet[Event],
    given: Collection[Term] = (),
    given_axes: Collection[Axis] = (),
) -> GroupExplanation:
    """An event on both sides belongs to the group. What is `given` defines it, and explains nothing."""
    held = holdings_of(group | others)
    terms, space, inside = held.catalogue, held.catalogue.space, np.isin(held.events, ids_of(group))
    usable = ~np.isin(space.axis_of, [space.axes.index(axis.name) for axis in given_axes])
    for term in given:
        usable[[*terms.descendant_ids(term), *(above.pk for above in terms.ancestors(term))]] = False
    holds = csr_array(held.terms.multiply(usable))
    scores, specificity = score_terms(holds, inside), specificities(space.ancestors, space.axis_of)
    listed = [
        ScoredTerm(
            terms.terms[pk],
            int(scores.members[pk]),
            int(scores.outsiders[pk]),
            *(
                float(column[pk])
                for column in (scores.inclusivity, scores.exclusivity, specificity, scores.p)
            ),
        )
        for pk in np.lexsort((-specificity, -scores.r))[:TERMS_LISTED].tolist()
        if scores.r[pk] > 0
    ]
    return GroupExplanation(
        int(inside.sum()),
        int((~inside).sum()),
        _named(explain(holds, inside, space.ancestors, specificity), terms),
        _named(step_down(holds, inside, specificity), terms),
        listed,
    )


def _named(found: Explanation, terms: Catalogue) -> TermSet:
    clauses = [[terms.terms[pk] for pk in sorted(clause)] for clause in found.clauses]
    return TermSet(clauses, *astuple(found)[1:])
