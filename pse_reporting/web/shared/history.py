"""What has been done to a row, in words."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Model, OuterRef, Subquery

from pse_reporting.accounts.models import User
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
    return _happenings(_details_with_names(subject))


def event_history(user: User, event: Event) -> list[Happening]:
    """Only what this user may read of it."""
    oversees = scope_of(user).oversees(event)
    details = _details_with_names(event)
    readable = [detail for detail in details if may_read_in_history(detail.entry, as_officer=oversees)]
    return _happenings(readable)


def _details_with_names(subject: Model) -> list[Any]:
    """Each has `who`. An entry keeps only the id of its actor."""
    names = User.objects.filter(pk=OuterRef("entry__actor_id")).order_by().values("name")
    return list(details_of(subject).annotate(who=Subquery(names)))


def _happenings(details: list[Any]) -> list[Happening]:
    return [Happening(detail.entry.at, detail.who or "The system", detail.text) for detail in details]
