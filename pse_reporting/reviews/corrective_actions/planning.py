"""Planning corrective actions, recording that they were done, and checking them later."""

from collections.abc import Collection, Mapping
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.days import day_label
from pse_reporting.events.attachments.cleaning import CleanFile
from pse_reporting.events.linking import lock_with_linked
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import require_sight, scope_of
from pse_reporting.jobs import counters
from pse_reporting.reviews.corrective_actions.sight import (
    is_reviewer_of,
    lead_of_action,
    officers_of_action,
    overseers_of,
    require_reviewer_of,
    withdraw_action_notices,
)
from pse_reporting.reviews.corrective_actions.verifying import (
    ACTIONS,
    NOT_ACCEPTED,
    NOT_CHECKED,
    NOT_RECORDED,
    ask_to_verify,
    has_owned,
    verifiers_of,
)
from pse_reporting.reviews.files.attaching import attach_evidence
from pse_reporting.reviews.investigations.reviewing import lock_review
from pse_reporting.reviews.investigations.sight import sees_review
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage.messaging import tell_outcome
from pse_reporting.taxonomy.models import Term

DAYS_TO_THE_CHECK = 180
OWNERS_FIELDS = ("done_on", "evidence")
PLAN_FIELDS = ("title", "description", "owner", "due_on", "strength", "measure", "terms", "units", "check_on")


@transaction.atomic
def plan_action(
    *, user: User, action: Action, terms: Collection[Term] = (), units: Collection[Unit] = ()
) -> None:
    """It follows its `review` or its `event`. With neither, it stands alone."""
    _require_may_plan(user, action)
    action.planned_by = user
    action.decided_on = action.decided_on or today()
    action.full_clean()
    action.save()
    action.terms.set(terms)
    action.units.set(units)
    audit.record(user, "action.planned", action, detail="Planned the action.")
    followed = action.review or action.event
    if followed:
        audit.record(user, "action.planned", followed, detail=f"Planned the action “{action}”.")
    _tell_owner(user, action)


def may_plan_alone(user: User) -> bool:
    """An action that follows nothing is placed by its units, so its planner must answer for some."""
    scope = scope_of(user)
    return scope.is_officer or bool(scope.managed)


def _require_may_plan(user: User, action: Action) -> None:
    require(user, Permission.READ_EVENTS)
    if action.review:
        lock_review(user, action.review, even_if_signed=True)
    elif action.event:
        lock_with_linked(Event.objects.filter(pk=action.event.pk))
        action.event.refresh_from_db()
        require_sight(user, action.event)
    elif not may_plan_alone(user):
        raise PermissionDenied


@transaction.atomic
def update_action(
    *,
    user: User,
    action: Action,
    changes: Mapping[str, Any],
    version: int | None,
    news: str = "",
    upload: CleanFile | None = None,
) -> bool:
    """An owner records progress. Reviewers also change the plan, record the check and send `news`.

    A `done_on` among the changes is only what the user says, until someone else accepts it.
    Returns whether anything was changed or sent.
    """
    editing.claim(action, version)
    only_progress = not news and set(changes) <= set(OWNERS_FIELDS)
    if not is_reviewer_of(user, action) and not (action.owner == user and only_progress):
        raise PermissionDenied
    changes = dict(changes)
    changes["said_done_on"] = changes.pop("done_on", action.said_done_on)
    _check_dropping(user, action, changes)
    _check_progress(action, changes)
    _check_plan(action, changes)
    _check_putting_off(user, action, changes)
    changes.update(_recording(user, action, changes))
    changes.update(_rewording(user, action, changes))
    changes.update(_later_check(action, changes))
    if changes.get("owner", action.owner) != action.owner:
        action.former_owners.add(action.owner)
    changed = editing.apply(user, action, changes)
    _tell_of_changes(user, action, set(changed))
    if upload:
        attach_evidence(user=user, action=action, upload=upload)
    if news:
        _tell_reporters(user, action, news)
    counters.advance(ACTIONS)
    return bool(changed or news or upload)


def _tell_reporters(user: User, action: Action, news: str) -> None:
    if not action.events:
        raise ValidationError({"news": "This action follows no event, so it has no reporters to tell."})
    tell_outcome(user, action.events, news)


def _recording(user: User, action: Action, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Another day or other evidence is a new claim, which nobody has accepted."""
    is_same_day = changes["said_done_on"] == action.said_done_on
    is_same_evidence = not _has_other_words(action, changes, "evidence")
    if is_same_day and (is_same_evidence or not action.said_done_on):
        return {}
    if not changes["said_done_on"]:
        return {**NOT_ACCEPTED, **NOT_RECORDED}
    recorded_on = action.recorded_on if is_same_day and action.recorded_on else today()
    return {**NOT_ACCEPTED, "recorded_on": recorded_on, "recorded_by": user, "sent_back_because": ""}


def _rewording(user: User, action: Action, changes: Mapping[str, Any]) -> Mapping[str, Any]:
    """An acceptance is of what the plan said then. Only someone who could accept it can carry that over."""
    is_reworded = any(_has_other_words(action, changes, name) for name in ("title", "description"))
    is_regraded = changes.get("strength", action.strength) != action.strength
    if action.accepted_on and (is_reworded or is_regraded) and user.pk not in verifiers_of(action):
        return NOT_ACCEPTED
    return {}


def _has_other_words(action: Action, changes: Mapping[str, Any], name: str) -> bool:
    """A browser can send stored text back with other line endings."""
    stored: str = getattr(action, name)
    sent: str = changes.get(name, stored)
    return sent.split() != stored.split()


def _check_putting_off(user: User, action: Action, changes: Mapping[str, Any]) -> None:
    """Its owner could otherwise move a missed day, and then record it as done in time."""
    is_put_off = changes.get("due_on", action.due_on) > action.due_on
    if not is_put_off or action.due_on >= today():
        return
    if changes["said_done_on"]:
        raise ValidationError({"due_on": "It was overdue, so the day that it was due stays."})
    is_independent_lead = user.pk in lead_of_action(action) and not has_owned(user.pk, action)
    if not is_independent_lead and user.pk not in officers_of_action(action):
        who = "a safety officer, or a review's lead who has not owned it,"
        raise ValidationError({"due_on": f"It is overdue, so only {who} can give it more time."})


def _check_plan(action: Action, changes: Mapping[str, Any]) -> None:
    """A later due day would hide its lateness, and another owner would let the first one accept it."""
    if not action.said_done_on or not changes["said_done_on"]:
        return
    if changes.get("due_on", action.due_on) != action.due_on:
        raise ValidationError({"due_on": "It is recorded as done, so the day that it was due stays."})
    if not action.done_on and changes.get("owner", action.owner) != action.owner:
        raise ValidationError(
            {"owner": "It is waiting to be accepted. Its owner stays until that is settled."}
        )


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
    done_on = changes["said_done_on"]
    if is_being_dropped and not _is_in_an_open_review(action) and user.pk not in officers_of_action(action):
        why = "Its review is signed off" if action.review else "It has no review"
        raise ValidationError({"dropped": f"{why}, so only a safety officer can drop it."})
    if is_being_dropped and done_on:
        raise ValidationError({"dropped": "It is recorded as done, so it cannot be dropped."})
    if is_dropped and done_on and done_on != action.said_done_on:
        raise ValidationError({"done_on": "This action was dropped. A reviewer must take it up again first."})


def _is_in_an_open_review(action: Action) -> bool:
    return action.review is not None and not action.review.signed_off_on


def _check_progress(action: Action, changes: Mapping[str, Any]) -> None:
    done_on = changes["said_done_on"]
    if not done_on:
        return
    if done_on > today():
        raise ValidationError({"done_on": "Give today or an earlier day."})
    if done_on != action.said_done_on and done_on < action.decided_on:
        planned_on = day_label(action.decided_on)
        raise ValidationError({"done_on": f"It was planned on {planned_on}. Give that day or a later one."})
    if not changes.get("evidence", action.evidence).strip():
        raise ValidationError({"evidence": "Say what shows that it was done."})


def _later_check(action: Action, changes: Mapping[str, Any]) -> dict[str, Any]:
    """The changes to the later check that follow from the others."""
    following: dict[str, Any] = {"check_on": _check_day(action, changes)}
    is_done = changes.get("done_on", action.done_on) is not None
    if _has_other_words(action, changes, "check_result"):
        if changes["check_result"] and not is_done:
            raise ValidationError({"check_result": "It can be checked once it is done and accepted."})
        following["checked_on"] = today() if changes["check_result"] else None
    elif action.said_done_on and not changes["said_done_on"]:
        following.update(NOT_CHECKED)  # It is to do again, and so to check again.
    return following


def _check_day(action: Action, changes: Mapping[str, Any]) -> date | None:
    """It follows the day that the action was done, unless someone chose a day that still fits."""
    done_on = changes["said_done_on"]
    check_on = changes.get("check_on", action.check_on)
    if done_on != action.said_done_on and check_on == action.check_on:
        was_not_chosen = check_on == _usual_check_day(action.said_done_on)
        comes_too_early = done_on and check_on and check_on < done_on
        if was_not_chosen or comes_too_early:
            return _usual_check_day(done_on)
    return check_on or _usual_check_day(done_on)


def _usual_check_day(done_on: date | None) -> date | None:
    return done_on + timedelta(days=DAYS_TO_THE_CHECK) if done_on else None


def _tell_of_changes(user: User, action: Action, changed: set[str]) -> None:
    if changed & {"owner", "units"}:
        withdraw_action_notices(action)
    if "owner" in changed:
        _tell_owner(user, action)
    if changed & {"said_done_on", "done_on"} and action.said_done_on:
        ask_to_verify(action, by=user)
    elif "done_on" in changed:
        _tell_others(user, overseers_of(action), action, "An action that was done is to do again.")

    changed_in_the_plan = changed.intersection(PLAN_FIELDS) - {"check_on"}
    if "dropped" in changed and action.dropped:
        text = "An action has been dropped."
    elif "dropped" in changed:
        text = "A dropped action has been taken up again."
    elif not action.review and "due_on" in changed:
        text = "An action has been given another due date."
    elif action.review and action.review.signed_off_on and changed_in_the_plan:
        text = "An action has been changed since its review was signed off."
    else:
        return
    _tell_others(user, _answerable_for(action), action, text)


def _answerable_for(action: Action) -> set[int]:
    """Its owner, with its review's lead and signer if they can still open it, or else its officers."""
    review = action.review
    if review is None:
        return {action.owner_id} | officers_of_action(action)
    people = {action.owner_id} | lead_of_action(action)
    if review.signed_off_by and sees_review(review.signed_off_by, review):
        people.add(review.signed_off_by.pk)
    return people


def _tell_owner(user: User, action: Action) -> None:
    _tell_others(user, {action.owner_id}, action, "You have been given an action.")


def _tell_others(user: User, people: set[int], action: Action, text: str) -> None:
    """Each person gets at most one notice for a version of the action, and the user gets none."""
    tell(people - {user.pk}, action, f"action {action.pk} {action.version}", text)
