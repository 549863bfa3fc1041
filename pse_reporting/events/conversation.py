"""What passes between a reporter and the reviewers, and the reviewers' own notes, which are kept apart."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import editing
from pse_reporting.audit import log as audit
from pse_reporting.events.attention import priority, worrying_words
from pse_reporting.events.changes import record_change
from pse_reporting.events.models import Event, Message, Note, Report, Status
from pse_reporting.events.visibility import require_sight
from pse_reporting.limits import MESSAGES_A_REPORT
from pse_reporting.notices.actions import notify


@transaction.atomic
def tell_reporters(
    *, author: User, event: Event, text: str, kind: Message.Kind = Message.Kind.UPDATE, linked: bool = True
) -> None:
    """Those of linked reports hear too, unless `linked` is off, as it is for a question."""
    require_sight(author, event)
    events = [event, *event.duplicates.all()] if linked else [event]
    for report in (
        Report.objects.filter(event__in=events).exclude(identity="").select_related("reporter__user")
    ):
        message = Message(report=report, author=author, kind=kind, text=text, day=today())
        message.full_clean()
        message.save()
        if hasattr(report, "reporter"):
            path = reverse("my-report", args=[report.pk])
            notify(
                [report.reporter.user],
                f"message {message.pk}",
                "There is news about a report of yours.",
                path,
            )
    audit.record(author, "reporter.told", event, detail=f"{kind.label}: {text}")


@transaction.atomic
def add_to_report(*, report: Report, text: str) -> None:
    """An answer or an addition. Like the report, it keeps only its day, and leaves no audit row."""
    if report.messages.count() >= MESSAGES_A_REPORT:
        raise ValidationError("This report has too many messages. Please file a new one.")
    message = Message(report=report, kind=Message.Kind.FROM_REPORTER, text=text, day=today())
    message.full_clean()
    message.save()
    event = report.event.duplicate_of or report.event
    editing.claim(event, None)
    if event.unit_id == report.event.unit_id:  # another unit's manager does not read this report
        event.flagged_words = list(dict.fromkeys([*event.flagged_words, *worrying_words(text)]))
    event.priority, event.has_reply = priority(event), True
    event.version += 1  # whoever is about to close it has not read this
    if event.status == Status.CLOSED:
        event.status, event.closed_on = Status.NEW, None
    event.save()
    record_change(event.pk)


@transaction.atomic
def add_note(*, author: User, event: Event, text: str) -> None:
    require_sight(author, event)
    note = Note(event=event, author=author, text=text)
    note.full_clean()
    note.save()
    audit.record(author, "note.added", event, detail="Added an internal note.")


def progress_of(report: Report) -> str:
    """In words for the reporter. The reason for setting a report aside is internal."""
    event = report.event.duplicate_of or report.event
    if event.set_aside:
        return "Set aside as a test or a mistake"
    return {
        Status.NEW: "Waiting to be read",
        Status.WITH_MANAGER: "With the unit's manager",
        Status.IN_REVIEW: "Being reviewed",
        Status.CLOSED: "Closed",
    }[Status(event.status)]
