"""The public face of `notices`: its background work."""

from pse_reporting.notices.mailing import send_owed_mail
from pse_reporting.notices.notifying import prune_notices

__all__ = ["prune_notices", "send_owed_mail"]
