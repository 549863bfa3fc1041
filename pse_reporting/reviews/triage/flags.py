"""What should catch the eye of whoever opens an event."""

from dataclasses import dataclass

from narrative.safeguarding import safeguarding_words
from pse_reporting.accounts.models import User
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Event, Message
from pse_reporting.events.visibility import scope_of
from pse_reporting.reviews.corrective_actions.recurrences import possible_recurrences, recurrences
from pse_reporting.reviews.corrective_actions.sight import actions_visible_to
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.triage.alerts import awaits_acknowledgement
from pse_reporting.reviews.triage.likely_duplicates import LikelyDuplicate, likely_duplicates


@dataclass(frozen=True)
class Recurrence:
    corrective_action: Action
    may_open: bool  # Otherwise the reader gets only its name.


@dataclass(frozen=True)
class Flags:
    sees_counted_event: bool
    alert_is_waiting: bool
    may_be_safeguarding: bool
    recurrences: list[Recurrence]
    possible_recurrences: list[Recurrence]
    likely_duplicates: list[LikelyDuplicate]


def flags_of(user: User, event: Event) -> Flags:
    """Only an officer is shown the alert and the likely duplicates, since only an officer can act on them."""
    scope = scope_of(user)
    oversees = scope.oversees(event)
    return Flags(
        sees_counted_event=scope.sees(event.counted_as),
        alert_is_waiting=oversees and awaits_acknowledgement(event),
        may_be_safeguarding=event.is_open and _may_be_safeguarding(user, event),
        recurrences=_as_shown_to(user, recurrences(user, [event])[event.pk]),
        possible_recurrences=_as_shown_to(user, possible_recurrences(user, [event])[event.pk]),
        likely_duplicates=likely_duplicates(user, event) if oversees and event.is_open else [],
    )


def _may_be_safeguarding(user: User, event: Event) -> bool:
    """What a reporter wrote to the officers alone sets no flag on the event, so it is read here."""
    if event.safeguarding_concern:
        return True
    scope = scope_of(user)
    if not scope.oversees(event):
        return False
    additions = Message.objects.filter(
        report__event__in=counted_together(event), kind=Message.Kind.FROM_REPORTER, officers_only=True
    )
    for addition in additions.select_related("report__event"):
        if scope.oversees(addition.report.event) and safeguarding_words(addition.text):
            return True
    return False


def _as_shown_to(user: User, corrective_actions: list[Action]) -> list[Recurrence]:
    if not corrective_actions:
        return []
    within_reach = set(actions_visible_to(user).filter(pk__in=[action.pk for action in corrective_actions]))
    return [Recurrence(action, may_open=action in within_reach) for action in corrective_actions]
