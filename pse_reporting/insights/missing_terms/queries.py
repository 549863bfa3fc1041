"""The public face of `insights.missing_terms`: what can be read."""

from pse_reporting.insights.missing_terms.grouping import Group, other_groups, unsorted_events
from pse_reporting.insights.missing_terms.retagging import retaggings_visible_to

__all__ = ["Group", "other_groups", "retaggings_visible_to", "unsorted_events"]
