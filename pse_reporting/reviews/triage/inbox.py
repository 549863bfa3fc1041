"""The open events that are someone's to handle."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Prefetch, Q, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.corrective_actions.recurrences import possible_recurrences, recurrences
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.routes.referrals import waiting_for
from pse_reporting.reviews.triage.alerts import awaits_acknowledgement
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


@dataclass(frozen=True)
class InboxRow:
    event: Event
    is_recurrence: bool
    may_be_recurrence: bool
    alert_is_waiting: bool
    next_deadline: Deadline | None


def inbox_of(user: User) -> QuerySet[Event]:
    team = Team.whole()
    events = _in_the_inboxs_order(user)
    rows = events.filter(status__in=Status.open()).order_by().values_list(*_ROUTED_FIELDS, named=True)
    handled_ids = [row.pk for row in rows if user.pk in team.handlers_of(row)]
    return events.filter(Q(pk__in=handled_ids) | Q(pk__in=waiting_for(user).values("event")))


def id_of_next_in_inbox(user: User, event: Event) -> int | None:
    """The one after this event, or the first if this event is not there."""
    waiting_ids = list(inbox_of(user).values_list("pk", flat=True)[:_MOST_SEARCHED_FOR_THE_NEXT])
    if event.pk in waiting_ids:
        waiting_ids = waiting_ids[waiting_ids.index(event.pk) + 1 :]
    return waiting_ids[0] if waiting_ids else None


def with_inbox_details(events: QuerySet[Event]) -> QuerySet[Event]:
    """Everything that `inbox_rows` reads, in a fixed number of queries."""
    owed = Deadline.objects.filter(done_on=None).select_related("rule")
    events = with_details(events).select_related("assignee", "alert", "reading", "marked_term")
    return events.prefetch_related(Prefetch("deadlines", owed))


def inbox_rows(user: User, events: Collection[Event]) -> list[InboxRow]:
    """For events that came from `with_inbox_details`."""
    recurs_despite = recurrences(user, events)
    may_recur_despite = possible_recurrences(user, events)
    rows = []
    for event in events:
        owed = list(event.deadlines.all()) if event.is_counted else []
        row = InboxRow(
            event=event,
            is_recurrence=bool(recurs_despite[event.pk]),
            may_be_recurrence=bool(may_recur_despite[event.pk]),
            alert_is_waiting=awaits_acknowledgement(event),
            next_deadline=owed[0] if owed else None,
        )
        rows.append(row)
    return rows
