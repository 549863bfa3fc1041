"""The public face of `reviews.handover`: its background work."""

from pse_reporting.reviews.handover.passing_on import hand_over_work

__all__ = ["hand_over_work"]
