"""Storing photos and PDFs, once `cleaning` has written them afresh."""

from django.core.exceptions import ValidationError
from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.events.cleaning import CleanFile
from pse_reporting.events.models import Attachment, Report
from pse_reporting.events.visibility import require_sight
from pse_reporting.limits import ATTACHMENTS_A_REPORT


@transaction.atomic
def attach(*, report: Report, upload: CleanFile, reviewer: User | None = None) -> Attachment:
    """By the reporter, or by a reviewer, whose file the reporter does not see."""
    if reviewer:
        require_sight(reviewer, report.event)
    if report.attachments.count() >= ATTACHMENTS_A_REPORT:
        raise ValidationError(f"A report can have {ATTACHMENTS_A_REPORT} attachments. The report is safe.")
    attachment = Attachment.objects.create(
        report=report, content_type=upload.content_type, data=upload.data, added_by=reviewer
    )
    if reviewer:
        audit.record(reviewer, "attachment.added", report.event, detail="Added an attachment.")
    return attachment
