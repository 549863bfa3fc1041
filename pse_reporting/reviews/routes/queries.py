"""The public face of `reviews.routes`: what can be read."""

from pse_reporting.events.routes.models import Referral, RoutingRule
from pse_reporting.reviews.routes.editing_rules import LEAST_HARMS, Trial
from pse_reporting.reviews.routes.marking import marked_terms, offered_starter_marks, safeguarding_terms
from pse_reporting.reviews.routes.referrals import referrals_shown_to, specialist_teams
from pse_reporting.reviews.routes.rules import Conditions, routing_rules
from pse_reporting.reviews.triage.handling import only_advises

__all__ = [
    "LEAST_HARMS",
    "Conditions",
    "Referral",
    "RoutingRule",
    "Trial",
    "marked_terms",
    "offered_starter_marks",
    "only_advises",
    "referrals_shown_to",
    "routing_rules",
    "safeguarding_terms",
    "specialist_teams",
]
