"""The public face of `reviews.serious_events`: what can be done. `privacy` saves an event's summary."""

from pse_reporting.reviews.serious_events.recurring import check_recurrence
from pse_reporting.reviews.serious_events.signing import sign_tracker
from pse_reporting.reviews.serious_events.table import write_tracker

__all__ = ["check_recurrence", "sign_tracker", "write_tracker"]
