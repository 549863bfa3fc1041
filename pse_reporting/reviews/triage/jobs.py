"""The public face of `reviews.triage`: its background work."""

from pse_reporting.reviews.triage.earlier_concerns import flag_earlier_concerns
from pse_reporting.reviews.triage.new_events import raise_alerts, route_events
from pse_reporting.reviews.triage.suggested_concerns import flag_suggested_concerns, reroute_open_events

__all__ = [
    "flag_earlier_concerns",
    "flag_suggested_concerns",
    "raise_alerts",
    "reroute_open_events",
    "route_events",
]
