"""The public face of `insights.missing_terms`: its background work."""

from pse_reporting.insights.missing_terms.new_terms import offer_past_events
from pse_reporting.insights.missing_terms.retagging import apply_waiting_retaggings

__all__ = ["apply_waiting_retaggings", "offer_past_events"]
