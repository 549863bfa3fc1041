"""The public face of `reviews.safety_alerts`: what can be read."""

from pse_reporting.reviews.safety_alerts.flagging import alerts_like, flags_seen_by
from pse_reporting.reviews.safety_alerts.keeping import alerts_visible_to
from pse_reporting.reviews.safety_alerts.listing import as_listed
from pse_reporting.reviews.safety_alerts.precedents import happened_here, query_of, subjects_of

__all__ = [
    "alerts_like",
    "alerts_visible_to",
    "as_listed",
    "flags_seen_by",
    "happened_here",
    "query_of",
    "subjects_of",
]
