"""After an upgrade, the events that are still open are read for words that suggest abuse or neglect."""

from django.db.models import QuerySet

from narrative.safeguarding import EDITION
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs.failures import carrying_on, try_again
from pse_reporting.jobs.leases import work_through
from pse_reporting.reviews.triage.concerns import has_words_of_concern, raise_concern

_JOB = "earlier safeguarding"


def flag_earlier_concerns() -> None:
    """This is done once for each edition of the words."""
    work_through(_JOB, lambda: EDITION, _flag_open_events)
    try_again(_JOB, do_items=_flag_each)


def _flag_open_events(start: int, end: int) -> int:
    _flag_each(list(_unflagged_events().values_list("pk", flat=True)))
    return end


def _unflagged_events() -> QuerySet[Event]:
    return visible_to(OPERATOR).filter(status__in=Status.open(), safeguarding_concern=False)


def _flag_each(event_ids: list[int]) -> None:
    for event_id in event_ids:
        with carrying_on(_JOB, event_id):
            event = _unflagged_events().filter(pk=event_id).first()
            if event and has_words_of_concern(event):
                raise_concern(event)
