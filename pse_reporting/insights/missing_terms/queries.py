"""The public face of `insights.missing_terms`: what can be read."""

from pse_reporting.insights.missing_terms.grouping import (
    Group,
    TermChoice,
    events_missing_a_term,
    missing_term_groups,
)
from pse_reporting.insights.missing_terms.new_terms import events_that_fit, new_terms
from pse_reporting.insights.missing_terms.undoing import retaggings_visible_to

__all__ = [
    "Group",
    "TermChoice",
    "events_missing_a_term",
    "events_that_fit",
    "missing_term_groups",
    "new_terms",
    "retaggings_visible_to",
]
