"""An action counts as done only once its review's lead, or a safety officer, has accepted the evidence."""

from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from patterns.fixes import Verdict
from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.jobs import counters
from pse_reporting.reviews.corrective_actions.sight import lead_of_action, officers_of_action
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.notifying import tell

ACTIONS = "actions"  # The name of the counter of changes to them.
NOT_ACCEPTED = {"done_on": None, "accepted_on": None, "accepted_by": None, "verdict": Verdict.TOO_EARLY.value}
NOT_CHECKED = {"checked_on": None, "check_result": ""}
NOT_RECORDED = {"said_done_on": None, "recorded_on": None, "recorded_by": None}


def verifiers_of(action: Action) -> set[int]:
    """Those who may accept it or send it back."""
    officer_ids = officers_of_action(action)
    return (lead_of_action(action) | officer_ids) - _interested_in(action, officer_ids)


def _interested_in(action: Action, officer_ids: set[int]) -> set[int]:
    """Its owner and whoever recorded it as done. An officer who never owned it may record it for them."""
    recorder_id = action.recorded_by_id
    if recorder_id is None:
        return {action.owner_id}
    is_independent = recorder_id in officer_ids and not has_owned(recorder_id, action)
    return {action.owner_id} if is_independent else {action.owner_id, recorder_id}


def has_owned(user_id: int, action: Action) -> bool:
    return action.owner_id == user_id or action.former_owners.filter(pk=user_id).exists()


def ask_to_verify(action: Action, *, by: User) -> None:
    """The lead is asked. The officers are asked if there is no lead who may."""
    officer_ids = officers_of_action(action)
    interested = _interested_in(action, officer_ids)
    asked = (lead_of_action(action) - interested) or (officer_ids - interested)
    text = "An action is recorded as done. Please accept it, or send it back."
    tell(asked - {by.pk}, action, f"action {action.pk} {action.version}", text)


@transaction.atomic
def accept_action(*, user: User, action: Action, version: int | None, confirmed: bool = False) -> None:
    _claim_to_verify(user, action, version)
    if action.accepted_on:
        raise editing.NothingChangedError("It has been accepted already.")
    if action.is_backdated_over_lateness:
        editing.confirm(_backdating_warning(action), confirmed=confirmed)
    editing.apply(user, action, {"done_on": action.said_done_on, "accepted_on": today(), "accepted_by": user})
    counters.advance(ACTIONS)
    key = f"action {action.pk} {action.version}"
    tell([action.owner_id], action, key, "An action of yours has been accepted as done.")
    tell(
        lead_of_action(action) - {user.pk},
        action,
        key,
        "An action has been done. You can tell the reporters.",
    )


@transaction.atomic
def send_action_back(*, user: User, action: Action, reason: str, version: int | None) -> None:
    """It is to do again, even if it had been accepted. Its owner reads the reason."""
    _claim_to_verify(user, action, version)
    if not reason.strip():
        raise ValidationError({"reason": "Say what is still needed."})
    changes: dict[str, Any] = {**NOT_RECORDED, **NOT_ACCEPTED, **NOT_CHECKED}
    changes.update(check_on=None, sent_back_because=reason)
    if not action.owner.is_active:
        changes["owner"] = user
    editing.apply(user, action, changes)
    counters.advance(ACTIONS)
    text = "An action of yours has been sent back. It is not done yet."
    tell({action.owner_id} - {user.pk}, action, f"action {action.pk} {action.version}", text)


def _claim_to_verify(user: User, action: Action, version: int | None) -> None:
    editing.claim(action, version)
    officer_ids = officers_of_action(action)
    if user.pk not in officer_ids | lead_of_action(action):
        raise PermissionDenied
    if user.pk in _interested_in(action, officer_ids):
        raise ValidationError("You own this action or recorded it, so someone else must verify it.")
    if not action.said_done_on:
        raise ValidationError("It is not recorded as done, so there is nothing to verify.")


def _backdating_warning(action: Action) -> str:
    return (
        f"It is said to have been done on {action.said_done_on:%d %b %Y}, but that was recorded only on "
        f"{action.recorded_on:%d %b %Y}, when it was overdue. Does the evidence bear out the earlier day?"
    )
