"""The factor maps as one reader sees them."""

from collections.abc import Collection
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet

from patterns.factors import together
from patterns.robustness import OTHER_SOURCES, WEAK
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.factors.map_training import MAPS
from pse_reporting.insights.models import Edge, FactorMap
from pse_reporting.insights.term_matrix import holdings_of
from pse_reporting.jobs import counters
from pse_reporting.reviews.models import Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Axis, Term

# With fewer of their own, an edge would tell a reader mostly of others' events.
FEWEST_OWN = 2
_MOST_PROMPTS = 5


@dataclass(frozen=True)
class SeenEdge:
    edge: Edge
    events: int
    with_target: int

    @property
    def standing(self) -> str:
        checked = {"": "Holds up", WEAK: "Could be chance", OTHER_SOURCES: "Fades beside other terms"}
        said = checked.get(self.edge.flaw, f"Fades within each {self.edge.flaw}")
        return said + {None: "", True: "; confirmed", False: "; rejected"}[self.edge.verdict]


def seen_edges(
    events: QuerySet[Event], edges: QuerySet[Edge], *, hidden: bool = False, model: str = "noisy_or"
) -> list[SeenEdge]:
    """Counted in these events. Those that are weak, confounded or rejected are left out, unless `hidden`."""
    wanted = [
        edge
        for edge in edges.select_related("source", "target").order_by(f"-{model}", "pk")
        if hidden or edge.is_shown
    ]
    if not wanted:
        return []
    held = holdings_of(events).terms
    sources, targets = (sorted({getattr(edge, end) for edge in wanted}) for end in ("source_id", "target_id"))
    both, totals = together(held[:, sources], held[:, targets]), held.sum(axis=0)
    seen = (
        SeenEdge(
            e, int(both[sources.index(e.source_id), targets.index(e.target_id)]), int(totals[e.target_id])
        )
        for e in wanted
    )
    return [each for each in seen if each.events >= FEWEST_OWN]


def edges_at(terms: Collection[Term]) -> QuerySet[Edge]:
    """A target's edges already count the terms under it. A source's do not."""
    known = catalogue()
    current = [known.current(term.pk) for term in terms]
    return Edge.objects.filter(
        Q(target__in=current) | Q(source__in=[pk for term in current for pk in known.descendant_ids(term)])
    )


def without_broader(edges: list[SeenEdge]) -> list[SeenEdge]:
    """Leave out an edge to a broad term where one to a term under it has most of the same events."""
    terms = catalogue()
    finer: dict[tuple[int, int], int] = {}
    for each in edges:
        for above in terms.ancestors(terms.terms[each.edge.target_id])[1:]:
            key = each.edge.source_id, above.pk
            finer[key] = max(finer.get(key, 0), each.events)
    return [
        each for each in edges if finer.get((each.edge.source_id, each.edge.target_id), 0) < 0.7 * each.events
    ]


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


@transaction.atomic
def ask_for_map(*, officer: User, source: Axis, target: Axis) -> FactorMap:
    require(officer, Permission.REVIEW)
    if source == target:
        raise ValidationError("Choose two different axes.")
    factor_map, is_new = FactorMap.objects.get_or_create(source=source, target=target)
    if is_new:
        audit.record(officer, "map.added", factor_map)
        counters.advance(MAPS)
    return factor_map


@transaction.atomic
def judge_edge(*, officer: User, edge: Edge, verdict: bool | None) -> None:
    require(officer, Permission.REVIEW)
    if not seen_edges(visible_to(officer), Edge.objects.filter(pk=edge.pk), hidden=True):
        raise PermissionDenied
    Edge.objects.filter(pk=edge.pk).update(verdict=verdict)
    audit.record(
        officer, {True: "edge.confirmed", False: "edge.rejected", None: "edge.reopened"}[verdict], edge
    )
