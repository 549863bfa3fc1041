"""What should catch the eye of whoever opens an event."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import BooleanField, ExpressionWrapper

from narrative.safeguarding import safeguarding_words
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Message, Report
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import scope_of
from pse_reporting.reviews.corrective_actions.recurrences import Recurrences, recurrences
from pse_reporting.reviews.corrective_actions.sight import seen_by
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


def flags_of(user: User, event: Event, reports: Iterable[Report]) -> Flags:
    """Only an officer is shown the alert and the likely duplicates, since only an officer can act on them.

    `reports` are the event's own and the linked ones, with their messages.
    """
    scope = scope_of(user)
    oversees = scope.oversees(event)
    recurred = recurrences(user, [event])[event.pk]
    shown = _as_shown_to(user, recurred)
    return Flags(
        sees_counted_event=scope.sees(event.counted_as),
        alert_is_waiting=oversees and awaits_acknowledgement(event),
        may_be_safeguarding=event.is_open and _may_be_safeguarding(scope, event, reports),
        recurrences=[shown[action_id] for action_id in recurred.confirmed],
        possible_recurrences=[shown[action_id] for action_id in recurred.possible],
        likely_duplicates=likely_duplicates(user, event) if oversees and event.is_open else [],
    )


def _may_be_safeguarding(scope: Scope, event: Event, reports: Iterable[Report]) -> bool:
    """What a reporter wrote to the officers alone sets no flag on the event, so it is read here."""
    if event.safeguarding_concern:
        return True
    if not scope.oversees(event):
        return False
    for report in reports:
        additions = [message for message in report.messages.all() if _is_to_the_officers_alone(message)]
        if scope.oversees(report.event) and any(safeguarding_words(each.text) for each in additions):
            return True
    return False


def _is_to_the_officers_alone(message: Message) -> bool:
    return message.kind == Message.Kind.FROM_REPORTER and message.officers_only


def _as_shown_to(user: User, recurred: Recurrences) -> dict[int, Recurrence]:
    action_ids = [*recurred.confirmed, *recurred.possible]
    if not action_ids:
        return {}
    actions = Action.objects.filter(pk__in=action_ids).only("title")
    actions = actions.annotate(may_open=ExpressionWrapper(seen_by(user), BooleanField()))
    return {action.pk: Recurrence(action, bool(action.may_open)) for action in actions}
