"""The public face of `reviews.routes`: what can be done."""

from pse_reporting.reviews.routes.editing_rules import (
    remove_routing_rule,
    save_routing_rule,
    try_routing_rule,
)
from pse_reporting.reviews.routes.marking import save_marks, take_starter_marks
from pse_reporting.reviews.routes.referring import hand_back, refer_event, withdraw_referral

__all__ = [
    "hand_back",
    "refer_event",
    "remove_routing_rule",
    "save_marks",
    "save_routing_rule",
    "take_starter_marks",
    "try_routing_rule",
    "withdraw_referral",
]
