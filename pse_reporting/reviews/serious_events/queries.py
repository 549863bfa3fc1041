"""The public face of `reviews.serious_events`: what can be read."""

from pse_reporting.reviews.serious_events.recurring import later_and_alike
from pse_reporting.reviews.serious_events.signing import digest_of, signed_rows, signed_trackers
from pse_reporting.reviews.serious_events.tracker import Row, summary_of, tracker

__all__ = ["Row", "digest_of", "later_and_alike", "signed_rows", "signed_trackers", "summary_of", "tracker"]
