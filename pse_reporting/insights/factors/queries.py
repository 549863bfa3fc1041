"""The public face of `insights.factors`: what can be read."""

from pse_reporting.insights.factors.layout import lay_out_neighbourhood
from pse_reporting.insights.factors.map_training import events_in_map
from pse_reporting.insights.factors.review_prompts import unrecorded_factors
from pse_reporting.insights.factors.seen_edges import (
    SeenEdge,
    StrengthModel,
    edges_at,
    listed_edges,
    seen_edges,
)

__all__ = [
    "SeenEdge",
    "StrengthModel",
    "edges_at",
    "events_in_map",
    "lay_out_neighbourhood",
    "listed_edges",
    "seen_edges",
    "unrecorded_factors",
]
