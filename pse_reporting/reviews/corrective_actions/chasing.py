"""Reminding people of corrective actions that are overdue, or due for their later check."""

from datetime import date

from pse_reporting.jobs.failures import carrying_on
from pse_reporting.reviews.corrective_actions.owed import overdue_to_do, to_check_by
from pse_reporting.reviews.investigations.sight import lead_if_able, officers_of_review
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


def _ask_for_the_check(action: Action) -> None:
    key = f"check {action.pk} {action.check_on}"
    tell(_overseers(action), action, key, "It is time to check that an action worked.")


def _chase_overdue(action: Action, day: date) -> None:
    key = f"{action.pk} {action.due_on}"
    tell([action.owner_id], action, f"overdue {key}", "An action of yours is overdue.")
    if (day - action.due_on).days >= DAYS_BEFORE_ESCALATING:
        tell(_overseers(action), action, f"escalated {key}", "An action is well overdue.")


def _overseers(action: Action) -> set[int]:
    return lead_if_able(action.review) | officers_of_review(action.review)
