"""The contributing factors that a review may have overlooked."""

from ontology import AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.insights.factors.seen_edges import SeenEdge, seen_edges
from pse_reporting.insights.models import Edge, FactorMap
from pse_reporting.reviews.models import Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_MOST_PROMPTS = 5


def unrecorded_factors(user: User, review: Review) -> list[SeenEdge]:
    """The factors that usually go with the review's events, and that neither it nor they record."""
    factor_map = FactorMap.objects.filter(
        source__kind=AxisKind.CIRCUMSTANCE, target__kind=AxisKind.SUBJECT
    ).first()
    recorded = _recorded_terms(review)
    edges = Edge.objects.filter(map=factor_map, target__in=recorded, source__retired=False)
    edges = edges.exclude(source__in=recorded)

    commonest_first = sorted(seen_edges(user, edges), key=_share_with_the_factor, reverse=True)
    best_by_factor: dict[int, SeenEdge] = {}
    for seen in commonest_first:
        best_by_factor.setdefault(seen.edge.source_id, seen)
    return list(best_by_factor.values())[:_MOST_PROMPTS]


def _recorded_terms(review: Review) -> set[Term]:
    """The review's factors and its events' terms, with their ancestors."""
    term_ids = set(review.factors.values_list("pk", flat=True))
    for event in review.events.prefetch_related("annotations"):
        term_ids.update(event.term_ids())

    taxonomy = catalogue()
    recorded: set[Term] = set()
    for term_id in term_ids:
        recorded.update(taxonomy.ancestors(taxonomy.terms[term_id]))
    return recorded


def _share_with_the_factor(seen: SeenEdge) -> float:
    return seen.events / seen.with_target
