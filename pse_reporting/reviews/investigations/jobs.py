"""The public face of `reviews.investigations`: its background work."""

from pse_reporting.reviews.investigations.proposing_steps import draft_timelines

__all__ = ["draft_timelines"]
