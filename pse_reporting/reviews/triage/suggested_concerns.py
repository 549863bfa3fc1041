"""Abuse is often described without any telling phrase, so the suggester can raise the flag too."""

from django.db.models import QuerySet

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import carrying_on, try_again
from pse_reporting.jobs.leases import work_through
from pse_reporting.reviews.triage.concerns import raise_concern, suggests_safeguarding

_JOB = "safeguarding"
_CHANGES_A_SLICE = 50


def flag_suggested_concerns() -> None:
    work_through(_JOB, lambda: counters.value(CHANGES), _flag_changed)
    try_again(_JOB, do_items=_flag_each)


def _flag_changed(start: int, end: int) -> int:
    end = min(end, start + _CHANGES_A_SLICE)
    event_ids, _batches = changed_between(start, end)
    _flag_each(list(_unread_events().filter(pk__in=event_ids).values_list("pk", flat=True)))
    return end


def _unread_events() -> QuerySet[Event]:
    """Only events that nobody has triaged are flagged, since a person's reading beats the suggester's."""
    events = visible_to(OPERATOR, good_care=True)
    untriaged = events.filter(status=Status.NEW, triaged_on=None, safeguarding_concern=False)
    return untriaged.exclude(reading=None)


def _flag_each(event_ids: list[int]) -> None:
    for event_id in event_ids:
        with carrying_on(_JOB, event_id):
            event = _unread_events().filter(pk=event_id).first()
            if event and suggests_safeguarding(event.reading.suggestions):
                raise_concern(event)
