"""The public face of `reviews`: the background work that spans its features."""

from pse_reporting.reviews.daily_round import chase_and_judge

__all__ = ["chase_and_judge"]
