"""The public face of `reviews.duties`: what can be done."""

from pse_reporting.reviews.duties.deadlines import save_rule
from pse_reporting.reviews.duties.recording import record_deadline

__all__ = ["record_deadline", "save_rule"]
