"""Who may ask the audit log what, and telling the officers of changes in who can read."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from pse_reporting.accounts.grants import ADMINISTRATOR_READS
from pse_reporting.accounts.models import Role, User
from pse_reporting.accounts.people import ACCESS_RESET
from pse_reporting.accounts.permissions import Permission, permissions_of
from pse_reporting.audit.chain import head
from pse_reporting.audit.models import Entry
from pse_reporting.jobs.leases import work_through
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify

# The text, and whether it is urgent. An administrator could also read through another's account.
_WATCHED = {
    ADMINISTRATOR_READS: ("An administrator has been given a role that reads reports.", True),
    ACCESS_RESET: ("The sign-in of someone who reads reports has been reset.", False),
    f"{Role.OFFICER}.granted": ("Someone has been made a safety officer.", False),
    f"{Role.MANAGER}.granted": ("Someone has been made a unit manager.", False),
}


def tell_officers() -> None:
    work_through("oversight", lambda: head()[0], _tell)


def _tell(start: int, end: int) -> int:
    officers = User.objects.with_role(Role.OFFICER)
    # Told again to each new officer, or an administrator could first take the others' roles away.
    lately = Q(verb=ADMINISTRATOR_READS, at__gt=timezone.now() - timedelta(days=90))
    for entry in Entry.objects.filter(Q(number__gt=start, number__lte=end, verb__in=_WATCHED) | lately):
        person, (text, urgent) = User.objects.get(pk=entry.subject_id), _WATCHED[entry.verb]
        if entry.verb != ACCESS_RESET or Permission.READ_EVENTS in permissions_of(person):
            link = Link(Page.AUDIT_LOG, query={"about": person.username})
            key = f"{entry.verb} {person.pk} {entry.at:%F %H:%M}"
            notify(
                officers if entry.verb == ACCESS_RESET else officers.exclude(pk=person.pk),
                key,
                text,
                link,
                urgent=urgent,
            )
    return end
