"""Narrowing the audit log by who did what, to what, and when."""

from datetime import date, datetime, time, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from pse_reporting.accounts.models import User
from pse_reporting.audit.log import SEARCHED, VIEWED
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Event
from pse_reporting.privacy.audit_log.visibility import EVENT

_USER = User._meta.label_lower
_LAST_MOMENT = time.max.replace(fold=1)  # Where clocks go back at midnight, it comes twice.

_VIEWS = Q(verb=VIEWED)
_SEARCHES = Q(verb=SEARCHED)
_EXPORTS = Q(verb__endswith=".exported") | Q(verb=SEARCHED, subject_id__startswith="/events/export/")
_SIGN_INS = Q(verb__in=["user.signed_in", "user.sign_in_failed"])

KINDS_OF_ENTRY = {
    "Viewed": _VIEWS,
    "Searched": _SEARCHES,
    "Exported": _EXPORTS,
    "Signed in": _SIGN_INS,
    "Changed": ~(_VIEWS | _SEARCHES | _EXPORTS | _SIGN_INS),
}


def narrow_entries(
    entries: QuerySet[Entry], *, who: str, did: str, about: str, since: date | None, until: date | None
) -> QuerySet[Entry]:
    """`did` is one of `KINDS_OF_ENTRY`. Whatever is empty narrows nothing."""
    if who:
        actors = User.objects.filter(Q(name__icontains=who) | Q(username__iexact=who))
        entries = entries.filter(actor_id__in=actors)
    if did:
        entries = entries.filter(KINDS_OF_ENTRY[did])
    if about:
        entries = entries.filter(_about(about))
    if since:
        entries = entries.filter(at__gte=_on_the_clock(since, time.min))
    if until:
        entries = entries.filter(at__lte=_on_the_clock(until, _LAST_MOMENT))
    return entries


def _on_the_clock(day: date, moment: time) -> datetime:
    """Comparing moments saves working out the local day of every entry. UTC lacks the calendar's two ends."""
    within_reach = min(max(day, date.min + timedelta(days=1)), date.max - timedelta(days=1))
    return datetime.combine(within_reach, moment, timezone.get_current_timezone())


def _about(name: str) -> Q:
    """The name is an event's reference or a username. A deleted event's is kept only in its last entry."""
    event_ids = Event.objects.filter(reference__in=[name, name.upper()]).values_list("pk", flat=True)
    user_ids = User.objects.filter(username__iexact=name).values_list("pk", flat=True)
    return (
        Q(subject_type=EVENT, subject_id__in=list(event_ids))
        | Q(subject_type=_USER, subject_id__in=list(user_ids))
        | Q(verb="event.expired", fields__0__iexact=name)
    )
