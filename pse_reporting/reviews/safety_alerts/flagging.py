"""Flagging the events that are like a safety alert and were reported since it was added."""

from collections.abc import Collection, Sequence

import numpy as np
from django.db import transaction
from django.db.models import F, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.chunks import chunks_of
from pse_reporting.events.changes import CHANGES, changed_between
from pse_reporting.events.id_sets import Ids, among, ids_of
from pse_reporting.events.models import Event
from pse_reporting.events.selection import DatedBy
from pse_reporting.events.visibility import is_among, require_oversight, visible_to
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.models import Reading
from pse_reporting.matching.search.index import current_index
from pse_reporting.matching.search.similar import Options, start_search
from pse_reporting.remembering import remembering
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.safety_alerts.models import AlertFlag, SafetyAlert
from pse_reporting.reviews.safety_alerts.naming import ids_naming
from pse_reporting.reviews.safety_alerts.precedents import query_of
from pse_reporting.reviews.triage.routing import Team

FLAGGING = "safety alerts"

_CHANGES_A_SLICE = 500
_FLAGS_A_TRANSACTION = 100


def flag_events_like_alerts() -> None:
    """All the later events are looked at for a new or edited alert, and the changed ones for every alert."""
    for alert in SafetyAlert.objects.filter(is_watched=True, flagged_for_version__lt=F("version")):
        _flag_among(ids_of(_reported_since(alert)), alert)
        SafetyAlert.objects.filter(pk=alert.pk).update(flagged_for_version=alert.version)
    work_through(FLAGGING, lambda: counters.value(CHANGES), _flag_changed)


def _flag_changed(start: int, end: int) -> int:
    """An imported event has a change of its own once it has been read, so batches need no looking at."""
    watched = list(SafetyAlert.objects.filter(is_watched=True).prefetch_related("terms"))
    if not watched:
        return end
    end = min(end, start + _CHANGES_A_SLICE)
    changed_ids, _batches = changed_between(start, end)
    is_changed = among(np.array(changed_ids, np.int64))
    with remembering():
        for alert in watched:
            _flag_among(ids_of(_reported_since(alert).filter(is_changed)), alert)
    return end


def _reported_since(alert: SafetyAlert) -> QuerySet[Event]:
    """It goes by the day. An order within the day would tell when an anonymous report was filed."""
    events = visible_to(OPERATOR).filter(reading__edition__gt=Reading.OWED)
    return events.alias(reported_on=DatedBy.REPORTED.day).filter(reported_on__gte=alert.added_on)


def _flag_among(event_ids: Ids, alert: SafetyAlert) -> None:
    if not len(event_ids):
        return
    alike_ids = _alike_among(event_ids, alert)
    flags = alert.flags.filter(among(event_ids, "event"))
    flagged_ids = set(flags.values_list("event", flat=True))
    for lapsed_ids in chunks_of(flagged_ids - alike_ids, _FLAGS_A_TRANSACTION):
        alert.flags.filter(event__in=lapsed_ids, is_dismissed=False).delete()
    for new_ids in chunks_of(sorted(alike_ids - flagged_ids), _FLAGS_A_TRANSACTION):
        _raise_flags(alert, new_ids)


def _alike_among(event_ids: Ids, alert: SafetyAlert) -> set[int]:
    index = current_index()
    is_wanted = np.zeros(len(index.cases.terms), bool)
    is_wanted[index.rows_of(event_ids.tolist())] = True
    close_rows = start_search(index.cases, query_of(alert), Options()).close_rows(is_wanted)
    alike_ids = set(index.event_ids(close_rows).tolist())
    with_their_links = Event.objects.filter(among(event_ids) | among(event_ids, "duplicate_of"))
    for name in alert.names:
        alike_ids |= ids_naming(name, with_their_links)
    return alike_ids


@transaction.atomic
def _raise_flags(alert: SafetyAlert, event_ids: Sequence[int]) -> None:
    if not SafetyAlert.objects.select_for_update().filter(pk=alert.pk).exists():
        return
    events = list(Event.objects.filter(pk__in=event_ids))
    flags = [AlertFlag(safety_alert=alert, event=event) for event in events]
    AlertFlag.objects.bulk_create(flags, ignore_conflicts=True)
    for event in events:
        if not event.batch_id:  # An import sends no mail.
            officers = Team.around(event).officers_of(event)
            tell(officers, event, f"like alert {alert.pk} {event.pk}", "An event is like a safety alert.")


@transaction.atomic
def dismiss_flag(*, officer: User, flag: AlertFlag, is_dismissed: bool) -> None:
    """Say that the event has nothing to do with the alert, or take that back."""
    require_oversight(officer, flag.event)
    if_otherwise = AlertFlag.objects.filter(pk=flag.pk).exclude(is_dismissed=is_dismissed)
    if not if_otherwise.update(is_dismissed=is_dismissed):
        raise NothingChangedError
    audit.record(officer, "alert_flag.dismissed" if is_dismissed else "alert_flag.restored", flag.event)


def standing_flags() -> QuerySet[AlertFlag]:
    return AlertFlag.objects.filter(is_dismissed=False)


def flags_seen_by(reader: User) -> QuerySet[AlertFlag]:
    return AlertFlag.objects.filter(is_among(visible_to(reader)))


def alerts_like(events: Collection[Event]) -> QuerySet[SafetyAlert]:
    flags = standing_flags().filter(event__in=events)
    return SafetyAlert.objects.filter(pk__in=flags.values("safety_alert")).only("title")
