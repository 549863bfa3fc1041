"""The public face of `reviews.duties`: what can be done."""

from pse_reporting.reviews.duties.recording import record_deadline
from pse_reporting.reviews.duties.rules import save_rule

__all__ = ["record_deadline", "save_rule"]
