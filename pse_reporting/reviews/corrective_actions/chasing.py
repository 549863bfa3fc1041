"""Reminding people of corrective actions that are overdue, unverified, or due for their later check."""

from datetime import date, timedelta

from pse_reporting.jobs.failures import carrying_on
from pse_reporting.reviews.corrective_actions.owed import WAITING, overdue_to_do, to_check_by
from pse_reporting.reviews.corrective_actions.sight import overseers_of
from pse_reporting.reviews.corrective_actions.verifying import verifiers_of
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.notifying import tell

DAYS_BEFORE_ESCALATING = 7


def chase_actions(day: date) -> None:
    owed = Action.objects.filter(overdue_to_do(day) | to_check_by(day))
    for action in owed.select_related("owner", "review__lead"):
        with carrying_on("chasing an action", action.pk):
            if action.done_on:
                _ask_for_the_check(action)
            else:
                _chase_overdue(action, day)
    long_ago = day - timedelta(days=DAYS_BEFORE_ESCALATING)
    for action in Action.objects.filter(WAITING, recorded_on__lte=long_ago):
        with carrying_on("chasing an action", action.pk):
            key = f"verify {action.pk} {action.recorded_on}"
            tell(verifiers_of(action), action, key, "An action is still waiting to be accepted or sent back.")


def _ask_for_the_check(action: Action) -> None:
    key = f"check {action.pk} {action.check_on}"
    tell(overseers_of(action), action, key, "It is time to check that an action worked.")


def _chase_overdue(action: Action, day: date) -> None:
    key = f"{action.pk} {action.due_on}"
    tell([action.owner_id], action, f"overdue {key}", "An action of yours is overdue.")
    if (day - action.due_on).days >= DAYS_BEFORE_ESCALATING:
        tell(overseers_of(action), action, f"escalated {key}", "An action is well overdue.")
