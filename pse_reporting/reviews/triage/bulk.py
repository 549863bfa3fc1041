"""One step for many ticked events. Each event is done or refused by itself."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs.giving_way import giving_way
from pse_reporting.reviews.duties.owed import any_owes_a_duty
from pse_reporting.reviews.triage.updating import Then, move_on, set_aside, update_event


class BulkStep(StrEnum):
    ASSIGN = "assign"
    HAND_OVER = "hand-over"
    CLOSE = "close"
    SET_ASIDE = "set-aside"


@dataclass
class BulkResult:
    done: list[Event] = field(default_factory=list)
    refused: dict[Event, str] = field(default_factory=dict)  # Each has its reason, in words.
    leaves_duties_owed: bool = False


@giving_way()
def step_for_each(
    *, user: User, versions: Mapping[int, int], step: BulkStep, assignee: User | None = None, reason: str = ""
) -> BulkResult:
    """`versions` has the version that was shown of each event, by its id."""
    result = BulkResult()
    for event in visible_to(user, uncounted=True).filter(pk__in=versions).order_by("pk"):
        try:
            changed = _step(user, event, versions[event.pk], step, assignee, reason)
        except ValidationError as error:
            result.refused[event] = " ".join(error.messages)
        except PermissionDenied:
            result.refused[event] = "Only a safety officer can do that."
        else:
            if changed:
                result.done.append(event)
            else:
                result.refused[event] = "It was like that already."
    if step == BulkStep.CLOSE:
        result.leaves_duties_owed = any_owes_a_duty(user, result.done)
    return result


def _step(user: User, event: Event, version: int, step: BulkStep, assignee: User | None, reason: str) -> bool:
    if step == BulkStep.ASSIGN:
        return update_event(user=user, event=event, changes={"assignee": assignee}, version=version)
    if step == BulkStep.SET_ASIDE:
        if not reason:
            raise ValidationError("Give a reason.")
        return set_aside(officer=user, event=event, reason=reason, version=version)
    return move_on(user=user, event=event, then=Then(step), version=version)
