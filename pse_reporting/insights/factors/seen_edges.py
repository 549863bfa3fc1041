"""The edges of the factor maps, counted in the events that one user may see."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from django.db.models import Q, QuerySet
from scipy.sparse import csr_array

from patterns.factors import together
from patterns.robustness import OTHER_SOURCES, WEAK
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.insights.factors.tautologies import SHARE_THAT_REPEATS_AN_EDGE, TAUTOLOGY
from pse_reporting.insights.models import Edge
from pse_reporting.insights.term_matrix import TermMatrix, rows_visible_to, term_matrix_at, term_matrix_of
from pse_reporting.matching.search.index import current_index
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_FEWEST_OWN_EVENTS = 2
_MOST_LISTED = 100

_FLAWS_IN_WORDS = {
    "": "Holds up",
    TAUTOLOGY: "Says the same thing twice",
    WEAK: "Could be chance",
    OTHER_SOURCES: "Fades beside other terms",
}


class StrengthModel(StrEnum):
    """Each value names the field of `Edge` that holds the model's figure."""

    NOISY_OR = "noisy_or"
    LOGISTIC = "logistic"
    NAIVE_BAYES = "naive_bayes"


@dataclass(frozen=True)
class SeenEdge:
    edge: Edge
    events: int  # This many have both of its terms.
    with_target: int
    ranked_by: StrengthModel

    @property
    def strength(self) -> float:
        match self.ranked_by:
            case StrengthModel.NOISY_OR:
                return self.edge.noisy_or
            case StrengthModel.LOGISTIC:
                return self.edge.logistic
            case StrengthModel.NAIVE_BAYES:
                return self.edge.naive_bayes

    @property
    def percent_strength(self) -> float:
        """Only noisy-OR's figure is a chance, and so can be drawn as part of a whole."""
        return 100 * self.edge.noisy_or

    @property
    def has_interval(self) -> bool:
        return self.ranked_by == StrengthModel.NOISY_OR

    @property
    def filter_query(self) -> str:
        """The event filter's parameters for the events that have both terms."""
        return f"terms={self.edge.source_id}&terms={self.edge.target_id}"

    @property
    def standing(self) -> str:
        """What the checks found, and what an officer has said."""
        checks = _FLAWS_IN_WORDS.get(self.edge.flaw, f"Fades within each {self.edge.flaw}")
        if self.edge.verdict is None:
            return checks
        verdict = "confirmed" if self.edge.verdict else "rejected"
        return f"{checks}; {verdict}"


def seen_edges(
    user: User,
    edges: QuerySet[Edge],
    *,
    among: QuerySet[Event] | None = None,
    with_hidden: bool = False,
    ranked_by: StrengthModel = StrengthModel.NOISY_OR,
) -> list[SeenEdge]:
    """The edges that show in the user's events, or in those of them in `among`, the strongest first.

    Those that are weak, confounded, tautologies or rejected are hidden, unless they are asked for.
    """
    wanted = [edge for edge in edges.order_by(f"-{ranked_by}", "pk") if with_hidden or edge.is_shown]
    if not wanted:
        return []
    matrix = _terms_at_the_ends_of(wanted, user) if among is None else term_matrix_of(among)
    for edge in wanted:
        edge.source = matrix.catalogue.terms[edge.source_id]
        edge.target = matrix.catalogue.terms[edge.target_id]
    return [seen for seen in _counted(wanted, matrix.counts_under, ranked_by) if _rests_on_own_events(seen)]


def _terms_at_the_ends_of(edges: list[Edge], user: User) -> TermMatrix:
    index = current_index()
    is_an_end = np.zeros(index.catalogue.space.size, bool)
    for edge in edges:
        is_an_end[[edge.source_id, edge.target_id]] = True
    return term_matrix_at(index, rows_visible_to(user, index), only=is_an_end)


def _counted(edges: list[Edge], counts_under: csr_array, ranked_by: StrengthModel) -> list[SeenEdge]:
    source_ids = sorted({edge.source_id for edge in edges})
    target_ids = sorted({edge.target_id for edge in edges})
    with_both = together(counts_under[:, source_ids], counts_under[:, target_ids])
    with_term = counts_under.sum(axis=0)
    return [
        SeenEdge(
            edge=edge,
            events=int(with_both[source_ids.index(edge.source_id), target_ids.index(edge.target_id)]),
            with_target=int(with_term[edge.target_id]),
            ranked_by=ranked_by,
        )
        for edge in edges
    ]


def _rests_on_own_events(seen: SeenEdge) -> bool:
    """Any other edge would tell the user mostly of events that they may not see."""
    return seen.events >= _FEWEST_OWN_EVENTS


def listed_edges(
    user: User, edges: QuerySet[Edge], *, with_hidden: bool, ranked_by: StrengthModel
) -> list[SeenEdge]:
    """The strongest of the edges that show in the user's events, without any that repeats another."""
    seen = seen_edges(user, edges, with_hidden=with_hidden, ranked_by=ranked_by)
    return without_broader(seen)[:_MOST_LISTED]


def edges_at(terms: Collection[Term]) -> QuerySet[Edge]:
    """The edges with one of the terms at either end."""
    taxonomy = catalogue()
    current_terms = [taxonomy.current(term.pk) for term in terms]
    # An edge's target counts the terms under it already. Its source does not, so those are added.
    source_ids = taxonomy.ids_under(current_terms)
    return Edge.objects.filter(Q(target__in=current_terms) | Q(source__in=source_ids))


def without_broader(edges: list[SeenEdge]) -> list[SeenEdge]:
    """Leave out an edge to a broad term where one to a term under it has most of the same events."""
    taxonomy = catalogue()
    most_in_a_finer_edge: dict[tuple[int, int], int] = {}
    for seen in edges:
        _, *broader_terms = taxonomy.ancestors(taxonomy.terms[seen.edge.target_id])
        for broader in broader_terms:
            ends = (seen.edge.source_id, broader.pk)
            most_in_a_finer_edge[ends] = max(most_in_a_finer_edge.get(ends, 0), seen.events)

    kept = []
    for seen in edges:
        ends = (seen.edge.source_id, seen.edge.target_id)
        if most_in_a_finer_edge.get(ends, 0) < SHARE_THAT_REPEATS_AN_EDGE * seen.events:
            kept.append(seen)
    return kept
