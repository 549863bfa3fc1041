"""The worker's part: routing new events, chasing what is late, and judging actions."""

import time
from datetime import timedelta

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.models import Event, Status
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import carrying_on, failed_items
from pse_reporting.jobs.leases import work_through
from pse_reporting.reviews.corrective_actions.recurrences import recurrences
from pse_reporting.reviews.handover.passing_on import ROUTING
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage import alerts
from pse_reporting.reviews.triage.life_cycle import changing
from pse_reporting.reviews.triage.routing import Team

_ALERTING = "alerting"
_CHANGES_A_SLICE = 100
_SECONDS_BETWEEN_TRIES = 60
_RECENTLY = timedelta(days=30)


def route_events() -> None:
    work_through(ROUTING, lambda: counters.value(CHANGES), _route_changed)
    if failed_items(_ALERTING, ROUTING):
        # On the clock's own marks, so that the stored time does not date a report.
        work_through("routing again", lambda: int(time.time()) // _SECONDS_BETWEEN_TRIES, _route_failed)
    alerts.call_deputy()


def _route_changed(start: int, end: int) -> int:
    end = min(end, start + _CHANGES_A_SLICE)
    event_ids, batches = changed_between(start, end, edits_only=True)
    imported = visible_to(OPERATOR).filter(batch__in=batches, status__in=Status.open())
    _route_all([*event_ids, *imported.order_by("-priority").values_list("pk", flat=True)])
    return end


def _route_failed(start: int, end: int) -> int:
    _route_all(failed_items(_ALERTING, ROUTING))
    return end


def _route_all(event_ids: list[int]) -> None:
    """Alerts go first and by themselves, so that no fault in the rest can hold one back."""
    events = visible_to(OPERATOR, uncounted=True).select_for_update(of=["self"])
    for pk in event_ids:
        with carrying_on(_ALERTING, pk):
            event = events.filter(pk=pk).first()
            if event and event.is_open:
                alerts.keep_alert(event)
    for pk in event_ids:
        with carrying_on(ROUTING, pk):
            event = visible_to(OPERATOR, uncounted=True).filter(pk=pk).first()
            if event:
                _route(event)


def _route(event: Event) -> None:
    with changing(event, by=None):
        pass  # filing, tagging and importing come below the life cycle, which catches up here
    is_as_imported = event.batch_id and not event.version
    if not event.is_counted or is_as_imported:
        return
    team = Team.around(event)
    if event.status == Status.NEW and not event.triaged_on:
        tell(team.handlers_of(event), event, f"new {event.pk}", "A new event is in your inbox.")
    if event.is_open or (event.closed_on and event.closed_on >= today() - _RECENTLY):
        _tell_of_recurrence(event, team)


def _tell_of_recurrence(event: Event, team: Team) -> None:
    actions = recurrences(OPERATOR, [event])[event.pk]
    if actions:
        people = team.officers_of(event) | team.managers_of(event)
        # The action may come from a review that is kept from one of them.
        shown = [
            each.pk for each in User.objects.filter(pk__in=people) if recurrences(each, [event])[event.pk]
        ]
        tell(shown, event, f"again {event.pk}", "An event has recurred despite a completed action.")
    for action in actions:
        if event.pk not in scope_of(action.owner).kept_ids:
            text = "Something that an action of yours should prevent has happened again."
            tell([action.owner_id], action, f"again {event.pk} {action.pk}", text)
