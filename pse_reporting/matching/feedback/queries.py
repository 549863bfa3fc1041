"""The public face of `matching.feedback`: what can be read."""

from pse_reporting.matching.feedback.votes import votes_by
from pse_reporting.matching.feedback.weights import (
    axis_questions,
    current_weights,
    history_with,
    shares,
    weighted_axes,
    weights_history,
)
from pse_reporting.matching.feedback.weights_chart import axis_lines, percentages
from pse_reporting.matching.feedback.weights_status import weights_status

__all__ = [
    "axis_lines",
    "axis_questions",
    "current_weights",
    "history_with",
    "percentages",
    "shares",
    "votes_by",
    "weighted_axes",
    "weights_history",
    "weights_status",
]
