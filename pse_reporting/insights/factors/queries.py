"""The public face of `insights.factors`: what can be read."""

from pse_reporting.insights.factors.map_training import events_of
from pse_reporting.insights.factors.review_prompts import unrecorded_factors
from pse_reporting.insights.factors.seen_edges import SeenEdge, edges_at, seen_edges, without_broader

__all__ = ["SeenEdge", "edges_at", "events_of", "seen_edges", "unrecorded_factors", "without_broader"]
