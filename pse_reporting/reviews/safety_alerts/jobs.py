"""The public face of `reviews.safety_alerts`: its background work."""

from pse_reporting.reviews.safety_alerts.flagging import FLAGGING, flag_events_like_alerts

__all__ = ["FLAGGING", "flag_events_like_alerts"]
