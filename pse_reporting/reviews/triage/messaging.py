"""What reviewers write on an event: messages to its reporters, internal notes and attachments."""

from collections.abc import Collection
from operator import attrgetter

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.events.attachments.cleaning import CleanFile
from pse_reporting.events.attachments.storing import store_attachment
from pse_reporting.events.linking import counted_together
from pse_reporting.events.models import Attachment, Event, Message, Note, Report
from pse_reporting.events.reporters.conversation import (
    is_private_exchange,
    reports_with_a_reporter,
    send_message,
)
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.reviews.triage.handling import handling


def other_reports_of(user: User, event: Event) -> QuerySet[Report]:
    """The linked reports whose reporters this person may write to as well."""
    linked = visible_to(user, uncounted=True).filter(duplicate_of=event)
    return reports_with_a_reporter(linked)


def who_reads_a_message(author: User, event: Event) -> str:
    """In words for its author."""
    if not event.report.identity:
        return "This report was imported, so it has no reporter of its own."
    if is_private_exchange([event.report], by_officer=scope_of(author).oversees(event)):
        return "Only the reporter and the safety officers will read this."
    return "The reporter will read this, and so can every manager and officer who can open the event."


def who_reads_a_copy(author: User, event: Event, others: QuerySet[Report]) -> str:
    """In words for its author, who may send it to the reporters of linked reports too."""
    if is_private_exchange(list(others), by_officer=scope_of(author).oversees(event)):
        return "If you tick a confidential one, no manager will read the message."
    return ""


def write_to_reporter(
    *, author: User, event: Event, text: str, is_question: bool = False, also: Collection[Report] = ()
) -> None:
    """It goes to the event's own reporter, and to those of the linked reports in `also`."""
    with handling(author, event, for_specialists_too=True) as scope:
        if not set(also) <= set(other_reports_of(author, event)):
            raise ValidationError({"also": "One of these reports is no longer linked to the event."})
        reports = [*reports_with_a_reporter([event]), *also]
        if not reports:
            raise ValidationError("This report was imported, so there is no reporter to write to.")
        kind = Message.Kind.QUESTION if is_question else Message.Kind.UPDATE
        officers_only = is_private_exchange(reports, by_officer=scope.oversees(event))
        for report in reports:
            send_message(report, author=author, kind=kind, text=text, officers_only=officers_only)
        audit.record(author, "reporter.told", event)


def tell_outcome(author: User, events: Collection[Event], text: str) -> None:
    """For a review, whose events the author sees. Every reporter of them hears what has changed."""
    counted = {event.counted_as for event in events}
    for event in sorted(counted, key=attrgetter("pk")):
        for report in reports_with_a_reporter(counted_together(event)):
            send_message(report, author=author, kind=Message.Kind.OUTCOME, text=text, draws_on=counted)
        audit.record(author, "reporter.told", event)


def add_note(*, author: User, event: Event, text: str) -> None:
    with handling(author, event, for_specialists_too=True):
        note = Note(event=event, author=author, text=text)
        note.full_clean()
        note.save()
        audit.record(author, "note.added", event, detail="Added an internal note.")


def attach_file(*, reviewer: User, event: Event, upload: CleanFile) -> Attachment:
    """The reporter does not see it."""
    with handling(reviewer, event, for_specialists_too=True):
        attachment = store_attachment(event.report, upload, added_by=reviewer)
        audit.record(reviewer, "attachment.added", event, detail="Added an attachment.")
    return attachment
