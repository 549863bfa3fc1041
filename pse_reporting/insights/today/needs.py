"""What needs someone now."""

from dataclasses import dataclass

from django.db.models import Count, Q

from pse_reporting.accounts.models import User, today
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.corrective_actions.owed import overdue_to_do
from pse_reporting.reviews.corrective_actions.sight import actions_visible_to
from pse_reporting.reviews.duties.owed import keys_of_duties
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.needs import Need, Needing

_EVENTS_SHOWN = 5


@dataclass(frozen=True)
class Needs:
    unacknowledged: int
    replies: int
    new: int
    new_and_overdue: int
    overdue_duties: int
    overdue_actions: int
    in_the_inbox: int
    first_in_the_inbox: list[Event]

    @property
    def lateness_in_words(self) -> str:
        return f"{self.new_and_overdue:,} overdue" if self.new_and_overdue else ""


def needs_of(user: User) -> Needs:
    day = today()
    inbox = inbox_of(user)
    overdue = Deadline.objects.filter(done_on=None, due_on__lt=day)
    counts = inbox.aggregate(
        in_the_inbox=Count("pk"),
        replies=Count("pk", filter=Needing(Need.READING).condition()),
        new=Count("pk", filter=Q(status=Status.NEW)),
        new_and_overdue=Count("pk", filter=Q(status=Status.NEW, pk__in=overdue.values("event"))),
    )
    with_subjects = inbox.select_related("unit").prefetch_related("reports", "annotations")
    return Needs(
        unacknowledged=visible_to(user).filter(Needing(Need.ACKNOWLEDGING).condition()).count(),
        overdue_duties=keys_of_duties(user, due_before=day).count(),
        overdue_actions=actions_visible_to(user).filter(overdue_to_do(day)).count(),
        first_in_the_inbox=list(with_subjects[:_EVENTS_SHOWN]),
        **counts,
    )
