"""The public face of `reviews.corrective_actions`: its background work."""

from pse_reporting.reviews.corrective_actions.chasing import chase_and_judge

__all__ = ["chase_and_judge"]
