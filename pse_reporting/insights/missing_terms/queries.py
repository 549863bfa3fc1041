"""The public face of `insights.missing_terms`: what can be read."""

from pse_reporting.insights.missing_terms.grouping import (
    Group,
    TermChoice,
    missing_terms,
)
from pse_reporting.insights.missing_terms.new_terms import events_that_fit, new_terms
from pse_reporting.insights.missing_terms.undoing import retaggings_visible_to

__all__ = [
    "Group",
    "TermChoice",
    "events_that_fit",
    "missing_terms",
    "new_terms",
    "retaggings_visible_to",
]
