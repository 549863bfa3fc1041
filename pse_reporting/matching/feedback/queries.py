"""The public face of `matching.feedback`: what can be read."""

from pse_reporting.matching.feedback.votes import votes_by
from pse_reporting.matching.feedback.weights import current_weights, history, last_move, shares, weighted_axes

__all__ = ["current_weights", "history", "last_move", "shares", "votes_by", "weighted_axes"]
