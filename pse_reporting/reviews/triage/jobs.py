"""The public face of `reviews.triage`: its background work."""

from pse_reporting.reviews.triage.new_events import route_events

__all__ = ["route_events"]
