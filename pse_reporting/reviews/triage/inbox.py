"""The open events that are someone's to handle."""

from django.db.models import QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.triage.routing import Team

_ROUTED = (
    "pk",
    "unit_id",
    "officers_only",
    "status",
    "assignee_id",
    "harm",
    "unaccepted_harm",
    "awaits_officer",
)


def open_events(user: User) -> QuerySet[Event]:
    """The worst first, and among equals the oldest."""
    return visible_to(user).filter(status__in=Status.open()).order_by("-priority", "filed_on", "pk")


def inbox_of(user: User) -> QuerySet[Event]:
    team = Team.whole()
    events = open_events(user)
    rows = events.order_by().values_list(*_ROUTED, named=True)
    return events.filter(pk__in=[row.pk for row in rows if user.pk in team.handlers_of(row)])
