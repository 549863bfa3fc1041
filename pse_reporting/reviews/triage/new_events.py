"""The worker's routing of events that were filed, tagged or imported: their alerts, deadlines and notices."""

from datetime import timedelta

from django.db.models import prefetch_related_objects

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.models import Event, Status
from pse_reporting.events.sight.building_scopes import scopes_of
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import carrying_on, try_again
from pse_reporting.jobs.giving_way import going_first
from pse_reporting.jobs.leases import done, work_through
from pse_reporting.reviews.corrective_actions.recurrences import recurrences
from pse_reporting.reviews.corrective_actions.sight import not_kept_from
from pse_reporting.reviews.handover.passing_on import ROUTING
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.notifying import tell, tell_owners
from pse_reporting.reviews.triage import alerts
from pse_reporting.reviews.triage.life_cycle import catch_up
from pse_reporting.reviews.triage.routing import Team

_ALERTING = "alerting"
_CHANGES_A_SLICE = 100
_RECENTLY = timedelta(days=30)


@going_first()
def raise_alerts() -> None:
    """It is apart from routing, so that no backlog or fault there can hold an alert back."""
    work_through(_ALERTING, lambda: counters.value(CHANGES), _alert_to_changed)
    try_again(_ALERTING, do_items=_alert_to_all)
    alerts.call_deputy()


def route_events() -> None:
    """An event is routed only once its alert has been raised."""
    raise_alerts()
    work_through(ROUTING, lambda: done(_ALERTING), _route_changed)
    try_again(ROUTING, do_items=_route_all)


def _alert_to_changed(start: int, end: int) -> int:
    start = max(start, done(ROUTING))  # In an upgraded installation, routing has raised the earlier alerts.
    end = max(start, min(end, start + _CHANGES_A_SLICE))
    _alert_to_all(_ids_of_changed(start, end))
    return end


def _route_changed(start: int, end: int) -> int:
    end = min(end, start + _CHANGES_A_SLICE)
    _route_all(_ids_of_changed(start, end))
    return end


def _ids_of_changed(start: int, end: int) -> list[int]:
    event_ids, batches = changed_between(start, end, edits_only=True)
    imported = visible_to(OPERATOR, good_care=True).filter(batch__in=batches, status__in=Status.open())
    return [*event_ids, *imported.order_by("-priority").values_list("pk", flat=True)]


def _alert_to_all(event_ids: list[int]) -> None:
    events = visible_to(OPERATOR, uncounted=True)
    for event_id in event_ids:
        with carrying_on(_ALERTING, event_id):
            event = events.select_for_update(of=["self"]).filter(pk=event_id).first()
            if event and event.is_open:
                alerts.keep_alert(event)
            if event:
                alerts.tell_of_concern(event)


def _route_all(event_ids: list[int]) -> None:
    events = visible_to(OPERATOR, uncounted=True)
    for event_id in event_ids:
        with carrying_on(ROUTING, event_id):
            event = events.filter(pk=event_id).first()
            if event:
                _route(event)


def _route(event: Event) -> None:
    catch_up(event)
    is_as_imported = event.batch_id and not event.version
    if not event.is_standing or is_as_imported:
        return
    team = Team.around(event)
    if event.is_good_care and not event.awaits_officer:
        _tell_of_good_care(event, team)
    elif event.status == Status.NEW and not event.triaged_on:
        tell(team.handlers_of(event), event, f"new {event.pk}", "A new event is in your inbox.")
    if event.is_open or (event.closed_on and event.closed_on >= today() - _RECENTLY):
        _tell_of_recurrence(event, team)


def _tell_of_good_care(event: Event, team: Team) -> None:
    """The unit's managers hear of it once, even if an officer had it first."""
    told = team.managers_of(event)
    if event.is_open and not told:
        told = team.handlers_of(event)
    tell(told, event, f"good care {event.pk}", "Someone has told us of good care.")


def _tell_of_recurrence(event: Event, team: Team) -> None:
    prefetch_related_objects([event], "annotations")
    action_ids = recurrences(OPERATOR, [event])[event.pk].confirmed
    if not action_ids:
        return
    corrective_actions = list(Action.objects.filter(pk__in=action_ids).select_related("owner"))
    handler_ids = team.officers_of(event) | team.managers_of(event)
    scopes = scopes_of(handler_ids | {action.owner_id for action in corrective_actions})
    told_ids = [user_id for user_id in handler_ids if _may_know_of_one(scopes[user_id], action_ids)]
    tell(told_ids, event, f"again {event.pk}", "An event has recurred despite a completed action.")
    text = "Something that an action of yours should prevent has happened again."
    to_tell = [action for action in corrective_actions if event.pk not in scopes[action.owner_id].kept_ids]
    tell_owners(to_tell, f"again {event.pk}", text)


def _may_know_of_one(scope: Scope, action_ids: list[int]) -> bool:
    """A corrective action may come from a review that is kept from them."""
    return not scope.kept_ids or not_kept_from(scope).filter(pk__in=action_ids).exists()
