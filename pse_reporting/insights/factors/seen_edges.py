"""The factor maps as one reader sees them."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from patterns.factors import together
from patterns.robustness import OTHER_SOURCES, WEAK
from pse_reporting.events.models import Event
from pse_reporting.insights.models import Edge
from pse_reporting.insights.term_matrix import holdings_of
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

# With fewer of their own, an edge would tell a reader mostly of others' events.
FEWEST_OWN = 2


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
