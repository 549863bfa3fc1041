"""What has been done to a row, in words."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Model

from pse_reporting.accounts.models import User
from pse_reporting.audit.models import Detail
from pse_reporting.audit.queries import details_of
from pse_reporting.events.models import Event
from pse_reporting.events.queries import may_read_in_history, scope_of


@dataclass(frozen=True)
class Happening:
    at: datetime
    who: str
    text: str


def history_of(subject: Model) -> list[Happening]:
    """Newest first."""
    return _happenings(list(details_of(subject)))


def event_history(user: User, event: Event) -> list[Happening]:
    """Only what this user may read of it."""
    oversees = scope_of(user).oversees(event)
    details = details_of(event)
    readable = [detail for detail in details if may_read_in_history(detail.entry, as_officer=oversees)]
    return _happenings(readable)


def _happenings(details: list[Detail]) -> list[Happening]:
    actors = User.objects.in_bulk({detail.entry.actor_id for detail in details})
    happenings = []
    for detail in details:
        who = actors.get(detail.entry.actor_id, "The system")
        happenings.append(Happening(detail.entry.at, str(who), detail.text))
    return happenings
