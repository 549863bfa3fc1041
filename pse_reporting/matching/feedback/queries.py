"""The public face of `matching.feedback`: what can be read."""

from pse_reporting.matching.feedback.votes import votes_by
from pse_reporting.matching.feedback.weights import (
    current_weights,
    history_with,
    last_move,
    shares,
    weighted_axes,
    weights_history,
    weights_status,
)
from pse_reporting.matching.feedback.weights_chart import axis_lines, percentages

__all__ = [
    "axis_lines",
    "current_weights",
    "history_with",
    "last_move",
    "percentages",
    "shares",
    "votes_by",
    "weighted_axes",
    "weights_history",
    "weights_status",
]
