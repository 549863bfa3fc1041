"""Telling the safety officers of changes in who can read reports."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from pse_reporting.accounts.grants import ADMINISTRATOR_READS
from pse_reporting.accounts.models import Role, User
from pse_reporting.accounts.people import ACCESS_RESET
from pse_reporting.accounts.permissions import Permission, permissions_of
from pse_reporting.accounts.teams import JOINED
from pse_reporting.audit.chain import head
from pse_reporting.audit.models import Entry
from pse_reporting.jobs.leases import work_through
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify

_DAYS_RETOLD = 90


@dataclass(frozen=True)
class Alert:
    text: str
    is_urgent: bool = False


# By the audit log's verb. A reset is watched, since an administrator could read through another's account.
_ALERTS = {
    ADMINISTRATOR_READS: Alert("An administrator has been given a role that reads reports.", is_urgent=True),
    ACCESS_RESET: Alert("The sign-in of someone who reads reports has been reset."),
    f"{Role.OFFICER}.granted": Alert("Someone has been made a safety officer."),
    f"{Role.MANAGER}.granted": Alert("Someone has been made a unit manager."),
    JOINED: Alert("Someone has been made a specialist, who reads the events that are sent to them."),
}


def tell_officers() -> None:
    work_through("oversight", _newest_entry_number, _tell_of_entries)


def _newest_entry_number() -> int:
    number, _seal = head()
    return number


def _tell_of_entries(start: int, end: int) -> int:
    new = Q(number__gt=start, number__lte=end, verb__in=_ALERTS)
    # Each new officer is told of these too, or an administrator could first take the others' roles away.
    retold = Q(verb=ADMINISTRATOR_READS, at__gt=timezone.now() - timedelta(days=_DAYS_RETOLD))
    for entry in Entry.objects.filter(new | retold):
        _tell_of(entry)
    return end


def _tell_of(entry: Entry) -> None:
    person = User.objects.get(pk=entry.subject_id)
    is_reset = entry.verb == ACCESS_RESET
    if is_reset and Permission.READ_EVENTS not in permissions_of(person):
        return
    officers = User.objects.with_role(Role.OFFICER)
    if not is_reset:
        officers = officers.exclude(pk=person.pk)  # nobody needs telling of their own new role
    alert = _ALERTS[entry.verb]
    key = f"{entry.verb} {person.pk} {entry.at:%F %H:%M}"
    link = Link(Page.AUDIT_LOG, query={"about": person.username})
    notify(officers, key, alert.text, link, urgent=alert.is_urgent)
