"""Where the drawing of a term's neighbourhood puts each edge, in pixels."""

from dataclasses import dataclass

from pse_reporting.insights.factors.seen_edges import SeenEdge
from pse_reporting.taxonomy.models import Term

_MOST_SPOKES = 10
_ROW_HEIGHT = 44
_FEWEST_ROWS = 2
_THINNEST_LINE = 1.5
_WIDTH_ADDED_AT_FULL_STRENGTH = 8


@dataclass(frozen=True)
class Spoke:
    """The line from the term to one of its neighbours."""

    seen: SeenEdge
    neighbour: Term
    y: int
    width: float


@dataclass(frozen=True)
class Neighbourhood:
    spokes: list[Spoke]
    height: int

    @property
    def middle(self) -> int:
        return self.height // 2


def lay_out_neighbourhood(term: Term, edges: list[SeenEdge]) -> Neighbourhood:
    """The first few edges each get a row, and a stronger one gets a thicker line."""
    spokes = []
    for row, seen in enumerate(edges[:_MOST_SPOKES]):
        edge = seen.edge
        is_target = edge.target.axis_id == term.axis_id
        spokes.append(
            Spoke(
                seen=seen,
                neighbour=edge.source if is_target else edge.target,
                y=row * _ROW_HEIGHT + _ROW_HEIGHT // 2,
                width=round(_THINNEST_LINE + _WIDTH_ADDED_AT_FULL_STRENGTH * edge.noisy_or, 1),
            )
        )
    return Neighbourhood(spokes, height=max(len(spokes), _FEWEST_ROWS) * _ROW_HEIGHT)
