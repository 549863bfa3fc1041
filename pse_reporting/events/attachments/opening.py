"""Who may open an attachment, and putting that on record."""

from collections.abc import Iterable

from django.db.models import QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Attachment, Report
from pse_reporting.events.sight.report_parts import readable_attachments
from pse_reporting.events.visibility import reports_by, scope_of, visible_to


def attachments_visible_to(user: User) -> QuerySet[Attachment]:
    """Those of the events that they may read, and those that they added to their own reports."""
    events = visible_to(user, uncounted=True)
    of_events = readable_attachments(scope_of(user)).filter(report__event__in=events)
    return of_events | reporters_own_attachments(reports_by(user))


def reporters_own_attachments(reports: Iterable[Report]) -> QuerySet[Attachment]:
    """A file that a reviewer added is not the reporter's to see."""
    return Attachment.objects.filter(report__in=reports, added_by=None)


def note_attachment_viewed(*, user: User, attachment: Attachment) -> None:
    """An entry for a reporter's own file would tell who reported, so there is none."""
    is_their_own = reporters_own_attachments(reports_by(user)).filter(pk=attachment.pk).exists()
    if not is_their_own:
        audit.record(user, audit.VIEWED, attachment.report.event, ["attachment"])
