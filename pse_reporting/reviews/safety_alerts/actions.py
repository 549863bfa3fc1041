"""The public face of `reviews.safety_alerts`: what can be done."""

from pse_reporting.reviews.safety_alerts.flagging import dismiss_flag
from pse_reporting.reviews.safety_alerts.keeping import (
    add_alert,
    close_alert,
    delete_alert,
    edit_alert,
    reopen_alert,
)

__all__ = ["add_alert", "close_alert", "delete_alert", "dismiss_flag", "edit_alert", "reopen_alert"]
