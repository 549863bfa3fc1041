"""After an upgrade, the events that are still open are read for words that suggest abuse or neglect."""

from django.db.models import QuerySet

from narrative.safeguarding import EDITION, safeguarding_words
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Event, Message, Report, Status
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs.failures import carrying_on, try_again
from pse_reporting.jobs.leases import work_through
from pse_reporting.reviews.triage.concerns import raise_concern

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
            if event and any(safeguarding_words(text) for text in _reporters_texts(event)):
                raise_concern(event)


def _reporters_texts(event: Event) -> list[str]:
    """What was written to the officers alone is left out, since managers see the flag."""
    reports = Report.objects.filter(event__in=counted_together(event))
    texts = [f"{report.narrative} {report.immediate_action}" for report in reports]
    additions = Message.objects.filter(
        report__in=reports, kind=Message.Kind.FROM_REPORTER, officers_only=False
    )
    return [*texts, *additions.values_list("text", flat=True)]
