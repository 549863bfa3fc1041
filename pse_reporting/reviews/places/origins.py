"""Saying where an event arose. Only an officer may, since it moves the event's count and its candour."""

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import Unit, User
from pse_reporting.audit import editing
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import managing
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage.handling import handling
from pse_reporting.reviews.triage.restricting import require_an_officer
from pse_reporting.reviews.triage.routing import Team


def set_origin(
    *,
    officer: User,
    event: Event,
    arose_on: Unit | None = None,
    arose_outside: bool = False,
    organisation: str = "",
    version: int | None = None,
    confirmed: bool = False,
) -> bool:
    """With none of the three, it arose where it was found. Returns whether that was new."""
    arose_outside = arose_outside or bool(organisation)
    if arose_on and arose_outside:
        raise ValidationError("Choose another of our units or another organisation, but not both.")
    with handling(officer, event, version, as_officer=True, confirmed=confirmed):
        if event.duplicate_of_id:
            raise ValidationError("This report is linked to another event. Say there where it arose.")
        changes = {
            "arose_on": None if arose_on == event.unit else arose_on,
            "arose_outside": arose_outside,
            "organisation": organisation,
        }
        changed = editing.apply(officer, event, changes)
        if "arose_on" in changed:
            require_an_officer(event)
            _tell_its_managers(event, officer)
    return bool(changed)


def _tell_its_managers(event: Event, officer: User) -> None:
    if event.arose_on_id is None:
        return
    managers = User.objects.filter(managing([event.arose_on_id])).exclude(pk=officer.pk)
    readers = Team.around(event).readers_of(event)
    tell(
        readers.intersection(managers.values_list("pk", flat=True)),
        event,
        f"arose {event.pk} {event.arose_on_id}",
        "An event that was found elsewhere arose on your unit.",
    )
