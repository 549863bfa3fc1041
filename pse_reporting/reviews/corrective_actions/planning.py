"""Planning corrective actions, recording that they were done, and checking them later."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters
from pse_reporting.reviews.corrective_actions.sight import is_reviewer_of, require_reviewer_of
from pse_reporting.reviews.investigations.leading import withdraw_review_notices
from pse_reporting.reviews.investigations.reviewing import lock_review
from pse_reporting.reviews.investigations.sight import lead_if_able, oversees_review, sees_review
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage.messaging import tell_outcome
from pse_reporting.taxonomy.models import Term

ACTIONS = "actions"  # The name of the counter of changes to them.
DAYS_TO_THE_CHECK = 180
OWNERS_FIELDS = ("done_on", "evidence")
PLAN_FIELDS = ("title", "description", "owner", "due_on", "strength", "measure", "terms", "units", "check_on")


@transaction.atomic
def plan_action(
    *, user: User, action: Action, terms: Collection[Term] = (), units: Collection[Unit] = ()
) -> None:
    lock_review(user, action.review, even_if_signed=True)
    action.decided_on = action.decided_on or today()
    action.full_clean()
    action.save()
    action.terms.set(terms)
    action.units.set(units)
    audit.record(user, "action.planned", action, detail="Planned the action.")
    audit.record(user, "action.planned", action.review, detail=f"Planned the action “{action}”.")
    _tell_owner(user, action)


@transaction.atomic
def update_action(
    *, user: User, action: Action, changes: Mapping[str, Any], version: int | None, news: str = ""
) -> bool:
    """An owner records progress. Reviewers also change the plan, record the check and send `news`.

    Returns whether anything was changed or sent.
    """
    editing.claim(action, version)
    only_progress = not news and set(changes) <= set(OWNERS_FIELDS)
    if not is_reviewer_of(user, action) and not (action.owner == user and only_progress):
        raise PermissionDenied
    changes = dict(changes)
    _check_dropping(user, action, changes)
    _check_progress(action, changes)
    changes.update(_later_check(action, changes))
    changed = editing.apply(user, action, changes)
    _tell_of_changes(user, action, set(changed))
    if news:
        tell_outcome(user, list(action.review.events.all()), news)
    counters.advance(ACTIONS)
    return bool(changed or news)


@transaction.atomic
def aim_action(*, user: User, action: Action, terms: Collection[Term]) -> None:
    """Say what an action should prevent, unless someone has said so already."""
    require_reviewer_of(user, action)
    editing.claim(action, None)
    if action.terms.exists():
        raise editing.NothingChangedError("Its plan already says what it should prevent.")
    update_action(user=user, action=action, changes={"terms": list(terms)}, version=None)


def _check_dropping(user: User, action: Action, changes: Mapping[str, Any]) -> None:
    is_dropped = changes.get("dropped", action.dropped)
    is_being_dropped = is_dropped and not action.dropped
    done_on = changes.get("done_on", action.done_on)
    if is_being_dropped and action.review.signed_off_on and not oversees_review(user, action.review):
        raise ValidationError({"dropped": "Its review is signed off, so only a safety officer can drop it."})
    if is_being_dropped and done_on:
        raise ValidationError({"dropped": "It is recorded as done, so it cannot be dropped."})
    if is_dropped and done_on and done_on != action.done_on:
        raise ValidationError({"done_on": "This action was dropped. A reviewer must take it up again first."})


def _check_progress(action: Action, changes: Mapping[str, Any]) -> None:
    done_on = changes.get("done_on", action.done_on)
    if not done_on:
        return
    if done_on != action.done_on and done_on < action.decided_on:
        planned_on = f"{action.decided_on.day} {action.decided_on:%b %Y}"
        raise ValidationError({"done_on": f"It was planned on {planned_on}. Give that day or a later one."})
    if not changes.get("evidence", action.evidence).strip():
        raise ValidationError({"evidence": "Say what shows that it was done."})


def _later_check(action: Action, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The changes to the later check that follow from the others."""
    following: dict[str, Any] = {"check_on": _check_day(action, changes)}
    if changes.get("check_result", action.check_result) != action.check_result:
        following["checked_on"] = today() if changes["check_result"] else None
    return following


def _check_day(action: Action, changes: Mapping[str, Any]) -> date | None:
    """It follows the day that the action was done, unless someone chose a day that still fits."""
    done_on = changes.get("done_on", action.done_on)
    check_on = changes.get("check_on", action.check_on)
    if done_on != action.done_on and check_on == action.check_on:
        was_not_chosen = check_on == _usual_check_day(action.done_on)
        comes_too_early = done_on and check_on and check_on < done_on
        if was_not_chosen or comes_too_early:
            return _usual_check_day(done_on)
    return check_on or _usual_check_day(done_on)


def _usual_check_day(done_on: date | None) -> date | None:
    return done_on + timedelta(days=DAYS_TO_THE_CHECK) if done_on else None


def _tell_of_changes(user: User, action: Action, changed: set[str]) -> None:
    review = action.review
    if "owner" in changed:
        withdraw_review_notices(review)
        _tell_owner(user, action)
    if "done_on" in changed and action.done_on:
        _tell_others(
            user, lead_if_able(review), action, "An action has been done. You can tell the reporters."
        )

    changed_in_the_plan = changed.intersection(PLAN_FIELDS) - {"check_on"}
    if "dropped" in changed and action.dropped:
        text = "An action has been dropped."
    elif "dropped" in changed:
        text = "A dropped action has been taken up again."
    elif review.signed_off_on and changed_in_the_plan:
        text = "An action has been changed since its review was signed off."
    else:
        return
    _tell_others(user, _answerable_for(action), action, text)


def _answerable_for(action: Action) -> set[int]:
    """Its owner, and those of its review's lead and signer who can still open the review."""
    review = action.review
    people = {action.owner_id} | lead_if_able(review)
    if review.signed_off_by and sees_review(review.signed_off_by, review):
        people.add(review.signed_off_by.pk)
    return people


def _tell_owner(user: User, action: Action) -> None:
    _tell_others(user, {action.owner_id}, action, "You have been given an action.")


def _tell_others(user: User, people: set[int], action: Action, text: str) -> None:
    """Each person gets at most one notice for a version of the action, and the user gets none."""
    tell(people - {user.pk}, action, f"action {action.pk} {action.version}", text)
