"""The public face of `reviews.corrective_actions`: what can be read."""

from pse_reporting.reviews.corrective_actions.aims import (
    ShouldPrevent,
    aim_of,
    proposed_terms,
)
from pse_reporting.reviews.corrective_actions.chart import chart_of
from pse_reporting.reviews.corrective_actions.effects import Outcome, outcome_of
from pse_reporting.reviews.corrective_actions.elsewhere import effect_in_words, result_in_words
from pse_reporting.reviews.corrective_actions.listing import (
    STANDINGS,
    ActionFilter,
    actions_of_event,
    actions_to_list,
    count_actions_by_standing,
)
from pse_reporting.reviews.corrective_actions.planning import OWNERS_FIELDS, PLAN_FIELDS, may_plan_alone
from pse_reporting.reviews.corrective_actions.precedents import FollowUp, cases_like, follow_ups
from pse_reporting.reviews.corrective_actions.recurrences import (
    ids_seen_before,
    recurrences,
    times_recurred,
)
from pse_reporting.reviews.corrective_actions.sight import (
    actions_visible_to,
    is_reviewer_of,
    require_reviewer_of,
    reviewed_actions,
)
from pse_reporting.reviews.corrective_actions.verifying import verifiers_of

__all__ = [
    "OWNERS_FIELDS",
    "PLAN_FIELDS",
    "STANDINGS",
    "ActionFilter",
    "FollowUp",
    "Outcome",
    "ShouldPrevent",
    "actions_of_event",
    "actions_to_list",
    "actions_visible_to",
    "aim_of",
    "cases_like",
    "chart_of",
    "count_actions_by_standing",
    "effect_in_words",
    "follow_ups",
    "ids_seen_before",
    "is_reviewer_of",
    "may_plan_alone",
    "outcome_of",
    "proposed_terms",
    "recurrences",
    "require_reviewer_of",
    "result_in_words",
    "reviewed_actions",
    "times_recurred",
    "verifiers_of",
]
