"""The public face of `reviews.corrective_actions`: what can be done."""

from pse_reporting.reviews.corrective_actions.planning import aim_action, plan_action, update_action

__all__ = ["aim_action", "plan_action", "update_action"]
