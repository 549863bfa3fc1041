"""The public face of `insights.factors`: what can be read."""

from pse_reporting.insights.factors.factor_map import (
    SeenEdge,
    edges_at,
    seen_edges,
    unrecorded_factors,
    without_broader,
)
from pse_reporting.insights.factors.map_training import events_of

__all__ = ["SeenEdge", "edges_at", "events_of", "seen_edges", "unrecorded_factors", "without_broader"]
