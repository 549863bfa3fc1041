"""Which entries of the audit log a person may see."""

from django.core.exceptions import PermissionDenied
from django.db.models import CharField, Q, QuerySet
from django.db.models.functions import Cast

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission, permissions_of
from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import overseen_by, scope_of

EVENT = Event._meta.label_lower


def entries_visible_to(user: User) -> QuerySet[Entry]:
    """An administrator sees who did what, but not who reported. An officer sees that of their own events."""
    permissions = permissions_of(user)
    if Permission.AUDIT not in permissions:
        raise PermissionDenied
    kept_keys = [str(event_id) for event_id in scope_of(user).kept_ids]
    entries = Entry.objects.exclude(subject_type=EVENT, subject_id__in=kept_keys).order_by("-pk")

    overseen_keys = overseen_by(user, uncounted=True).values(key=Cast("pk", CharField()))
    about_their_events = Q(subject_id__in=overseen_keys)
    if Permission.ADMINISTER in permissions:
        return entries.filter(~Q(verb="report.filed") | about_their_events)
    if sees_every_event(user):
        return entries
    return entries.filter(~Q(subject_type=EVENT) | about_their_events)


def sees_every_event(user: User) -> bool:
    """Only they read others' search words, which can be about any patient."""
    scope = scope_of(user)
    return scope.everything and not scope.kept_ids
