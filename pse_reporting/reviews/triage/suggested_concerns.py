"""The worker's second look at an event, once it has been read or the routes have changed.

A never event or abuse is often described by someone who tags nothing, so suggested terms route events too.
"""

from django.db.models import Q, QuerySet

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.models import Event, Status
from pse_reporting.events.routes.models import Referral
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import carrying_on, try_again
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.text import loaded_models
from pse_reporting.reviews.routes.following import follow_rules, tell_of_backlog, tell_specialists, to_change
from pse_reporting.reviews.routes.rules import ROUTES, Rules
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.marked_terms import (
    has_a_lapsed_mark,
    marked_terms_of,
    send_to_officers,
    would_be_news,
)

_JOB = "safeguarding"
_REROUTING = "rerouting"
_CHANGES_A_SLICE = 50


def flag_suggested_concerns() -> None:
    work_through(_JOB, lambda: counters.value(CHANGES), _look_at_changed)
    try_again(_JOB, do_items=_look_at_each)


def reroute_open_events() -> None:
    """Open events follow the rules and the marks as they stand. Closed ones stay where they were sent."""
    work_through(_REROUTING, lambda: counters.value(ROUTES), _look_at_all)


def _look_at_changed(start: int, end: int) -> int:
    end = min(end, start + _CHANGES_A_SLICE)
    event_ids, _batches = changed_between(start, end)
    _look_at_each(list(_read_events().filter(pk__in=event_ids).values_list("pk", flat=True)))
    return end


def _read_events() -> QuerySet[Event]:
    events = visible_to(OPERATOR, good_care=True).filter(Q(status__in=Status.open()) | Q(closed_unread=True))
    return events.exclude(reading=None)


def _look_at_each(event_ids: list[int]) -> None:
    if not event_ids:
        return
    rules = Rules()
    for event_id in event_ids:
        with carrying_on(_JOB, event_id):
            event = _read_events().filter(pk=event_id).first()
            if event:
                tell_specialists(event, _look_again(event, rules))


def _look_at_all(start: int, end: int) -> int:
    """A new rule can send hundreds of events, so each specialist gets one notice for them all."""
    rules = Rules()
    open_events = visible_to(OPERATOR, good_care=True).filter(status__in=Status.open())
    for event_id in list(open_events.values_list("pk", flat=True)):
        with carrying_on(_JOB, event_id):
            event = open_events.filter(pk=event_id).first()
            if event:
                tell_of_backlog(event, _look_again(event, rules), key=f"routes {end}")
    return end


def _look_again(event: Event, rules: Rules) -> list[Referral]:
    """Most events need nothing, and are not locked. Returns the new referrals."""
    if event.closed_unread and loaded_models.suggester() is None:
        return []
    marked = marked_terms_of(event, read_afresh=event.closed_unread or bool(event.term_ids()))
    has_other_marks = would_be_news(event, marked) or has_a_lapsed_mark(event)
    if not (has_other_marks or event.closed_unread or to_change(event, rules)):
        return []
    with changing(event, by=None):
        if not event.is_standing or not (event.is_open or event.closed_unread):
            return []
        event.closed_unread = False
        event.save(update_fields=["closed_unread"])
        send_to_officers(event, marked, by=None)
        return follow_rules(event, rules)
