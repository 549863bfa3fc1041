"""The public face of `reviews.corrective_actions`: what can be done."""

from pse_reporting.reviews.corrective_actions.listing import write_actions
from pse_reporting.reviews.corrective_actions.planning import aim_action, plan_action, update_action
from pse_reporting.reviews.corrective_actions.verifying import accept_action, send_action_back

__all__ = ["accept_action", "aim_action", "plan_action", "send_action_back", "update_action", "write_actions"]
