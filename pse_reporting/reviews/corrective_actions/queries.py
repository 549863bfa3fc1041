"""The public face of `reviews.corrective_actions`: what can be read."""

from pse_reporting.reviews.corrective_actions.aims import should_prevent
from pse_reporting.reviews.corrective_actions.effects import Outcome, cases_like, outcome_of, reviewed_actions
from pse_reporting.reviews.corrective_actions.planning import OWNERS_FIELDS, PLAN_FIELDS, shared_subjects
from pse_reporting.reviews.corrective_actions.recurrences import recurrences, times_recurred
from pse_reporting.reviews.corrective_actions.sight import actions_visible_to, is_reviewer_of

__all__ = [
    "OWNERS_FIELDS",
    "PLAN_FIELDS",
    "Outcome",
    "actions_visible_to",
    "cases_like",
    "is_reviewer_of",
    "outcome_of",
    "recurrences",
    "reviewed_actions",
    "shared_subjects",
    "should_prevent",
    "times_recurred",
]
