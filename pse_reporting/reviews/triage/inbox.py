"""The open events that are someone's to handle."""

import numpy as np
from django.db.models import QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.events.id_sets import among
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.routes.referrals import waiting_for
from pse_reporting.reviews.triage.routing import Team

# The attributes of `Routed`, which are all that is read of each open event to find its handlers.
_ROUTED_FIELDS = (
    "pk",
    "unit_id",
    "arose_on_id",
    "officers_only",
    "status",
    "assignee_id",
    "harm",
    "unaccepted_harm",
    "awaits_officer",
    "marked_term_id",
)
_MOST_SEARCHED_FOR_THE_NEXT = 500


def open_events(user: User) -> QuerySet[Event]:
    """The worst first, and among equals the oldest."""
    return _in_the_inboxs_order(user).filter(status__in=Status.open())


def _in_the_inboxs_order(user: User) -> QuerySet[Event]:
    return visible_to(user, good_care=True).order_by("-priority", "filed_on", "pk")


def inbox_of(user: User) -> QuerySet[Event]:
    team = Team.whole()
    events = _in_the_inboxs_order(user)
    rows = events.filter(status__in=Status.open()).order_by().values_list(*_ROUTED_FIELDS, named=True)
    handled_ids = [row.pk for row in rows if user.pk in team.handlers_of(row)]
    handled = Event.objects.filter(among(np.array(handled_ids, np.int64))).values("pk")
    # With `OR` in place of a union, PostgreSQL would read every event.
    return events.filter(pk__in=handled.union(waiting_for(user).order_by().values("event")))


def id_of_next_in_inbox(user: User, event: Event) -> int | None:
    """The one after this event, or the first if this event is not there."""
    waiting_ids = list(inbox_of(user).values_list("pk", flat=True)[:_MOST_SEARCHED_FOR_THE_NEXT])
    if event.pk in waiting_ids:
        waiting_ids = waiting_ids[waiting_ids.index(event.pk) + 1 :]
    return waiting_ids[0] if waiting_ids else None
