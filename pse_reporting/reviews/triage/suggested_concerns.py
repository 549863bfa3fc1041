"""Abuse is often described without any telling phrase, so the suggester can raise the flag too."""

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.models import Event, Status
from pse_reporting.events.safeguarding import has_safeguarding_term
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import work_through
from pse_reporting.reviews.triage import alerts
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.taxonomy.catalogue import catalogue

_CHANGES_A_SLICE = 50
_LEAST_CONFIDENCE = 0.5


def flag_suggested_concerns() -> None:
    work_through("safeguarding", lambda: counters.value(CHANGES), _flag_changed)


def _flag_changed(start: int, end: int) -> int:
    """Only events that nobody has triaged are flagged, since a person's reading beats the suggester's."""
    end = min(end, start + _CHANGES_A_SLICE)
    event_ids, _batches = changed_between(start, end)
    unread = visible_to(OPERATOR).filter(
        pk__in=event_ids, status=Status.NEW, triaged_on=None, safeguarding_concern=False
    )
    for event_id, suggestions in unread.exclude(reading=None).values_list("pk", "reading__suggestions"):
        if _suggests_safeguarding(suggestions):
            _flag(Event.objects.get(pk=event_id))
    return end


def _suggests_safeguarding(suggestions: list[tuple[int, float]]) -> bool:
    likely_ids = [term_id for term_id, confidence in suggestions if confidence >= _LEAST_CONFIDENCE]
    terms = catalogue().terms
    return has_safeguarding_term(terms[term_id] for term_id in likely_ids if term_id in terms)


def _flag(event: Event) -> None:
    with changing(event, by=None):
        event.safeguarding_concern = True
        event.awaits_officer = True
        event.save(update_fields=["safeguarding_concern", "awaits_officer"])
        alerts.tell_of_safeguarding(event)
