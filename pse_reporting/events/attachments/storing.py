"""Storing a report's photos and PDFs, and handing them out, only once they have been cleaned."""

from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import User
from pse_reporting.events.attachments.cleaning import BusyError, CleanFile, UnusableFileError, redraw
from pse_reporting.events.models import Attachment, Report
from pse_reporting.limits import ATTACHMENTS_A_REPORT


def store_attachment(
    report: Report, upload: CleanFile, *, added_by: User | None = None, officers_only: bool = False
) -> Attachment:
    """The caller holds the event's lock, so that files which arrive together are counted in turn."""
    if Attachment.objects.filter(report=report).count() >= ATTACHMENTS_A_REPORT:
        raise ValidationError(f"A report can have {ATTACHMENTS_A_REPORT} attachments. The report is safe.")
    return Attachment.objects.create(
        report=report,
        content_type=upload.content_type,
        data=upload.data,
        added_by=added_by,
        officers_only=officers_only,
    )


def file_for_readers(attachment: Attachment) -> CleanFile:
    """The file, or a ValidationError. This can take seconds: call it outside any transaction."""
    if not attachment.needs_redrawing:
        return CleanFile(attachment.content_type, bytes(attachment.data))
    try:
        return redraw(bytes(attachment.data))
    except BusyError:
        raise ValidationError("The server is busy with other files. Open this one again shortly.") from None
    except UnusableFileError as reason:
        raise ValidationError(
            f"{reason}, so its hidden details could not be removed, and they could say who sent it. "
            "It is still stored. Ask whoever attached it for another copy."
        ) from None
