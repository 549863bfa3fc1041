"""The corrective actions that a briefing lists, not all of which its reader can open."""

from dataclasses import dataclass

from django.db.models import QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.reviews.corrective_actions.owed import OWED_ON
from pse_reporting.reviews.corrective_actions.sight import actions_visible_to
from pse_reporting.reviews.models import Action


@dataclass(frozen=True)
class BriefedAction:
    action: Action
    may_open: bool  # Only its owner may, and those who see every event of its review.


def as_briefed_to(user: User, actions: QuerySet[Action]) -> list[BriefedAction]:
    """What has been owed the longest comes first."""
    within_reach = set(actions_visible_to(user).values_list("pk", flat=True))
    in_order = actions.select_related("owner").order_by(OWED_ON, "pk")
    return [BriefedAction(action, may_open=action.pk in within_reach) for action in in_order]
