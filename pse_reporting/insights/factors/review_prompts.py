"""Factors that a review may have overlooked."""

from pse_reporting.accounts.models import User
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.factors.seen_edges import SeenEdge, seen_edges
from pse_reporting.insights.models import Edge, FactorMap
from pse_reporting.reviews.models import Review
from pse_reporting.taxonomy.catalogue import catalogue

_MOST_PROMPTS = 5


def unrecorded_factors(user: User, review: Review) -> list[SeenEdge]:
    """Those that usually go with the review's events, and that neither it nor they record."""
    terms, first = (
        catalogue(),
        FactorMap.objects.filter(source__kind="circumstance", target__kind="subject").first(),
    )
    tagged = {pk for event in review.events.prefetch_related("annotations") for pk in event.term_ids()}
    held = {
        above
        for pk in [*tagged, *review.factors.values_list("pk", flat=True)]
        for above in terms.ancestors(terms.terms[pk])
    }
    edges = Edge.objects.filter(map=first, target__in=held, source__retired=False).exclude(source__in=held)
    best: dict[int, SeenEdge] = {}
    for each in sorted(seen_edges(visible_to(user), edges), key=lambda each: -each.events / each.with_target):
        best.setdefault(each.edge.source_id, each)
    return list(best.values())[:_MOST_PROMPTS]
