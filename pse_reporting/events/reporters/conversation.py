"""What passes between a reporter and the reviewers, and the reviewers' own notes, which are kept apart.

The steps in `reviews` check who may write, and work out what follows from it.
"""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.events.models import Event, Identity, Message, Report, Status
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify

THANKS = "Thank you for reporting this. We have read it, and it will count in our watch for patterns."
_THANKS_FOR_GOOD_CARE = "Thank you for telling us about this good care. We have read it."
_THANKS_TO_THE_PUBLIC = "Thank you for telling us about this. The patient safety team has read it."


def reports_with_a_reporter(events: Collection[Event] | QuerySet[Event]) -> QuerySet[Report]:
    """An imported report has nobody to write to."""
    reports = Report.objects.filter(event__in=events).exclude(identity="")
    return reports.select_related("event", "reporter__user")


def send_message(
    report: Report,
    *,
    author: User | None,
    kind: str,
    text: str,
    officers_only: bool = False,
    draws_on: Collection[Event] = (),
) -> None:
    message = Message(
        report=report, author=author, kind=kind, text=text, day=today(), officers_only=officers_only
    )
    message.full_clean()
    message.save()
    message.draws_on.add(*draws_on)
    if hasattr(report, "reporter"):
        notify(
            [report.reporter.user],
            f"message {message.pk}",
            "There is news about a report of yours.",
            Link(Page.OWN_REPORT, report.pk),
        )


def first_thanks(report: Report) -> str:
    """Nothing for a reporter who has been written to already, so that nobody is thanked twice."""
    written = report.messages.filter(kind__in=[Message.Kind.UPDATE, Message.Kind.OUTCOME])
    if not report.identity or written.exists():
        return ""
    if report.event.is_good_care:
        return _THANKS_FOR_GOOD_CARE
    return _THANKS_TO_THE_PUBLIC if report.told_by else THANKS


def since_the_last_reply(report: Report) -> list[Message]:
    """What the reviewers have written since the reporter last did."""
    written: list[Message] = []
    for message in report.messages.all():
        if message.kind == Message.Kind.FROM_REPORTER:
            written.clear()
        else:
            written.append(message)
    return written


def open_questions(report: Report) -> list[Message]:
    return [message for message in since_the_last_reply(report) if message.kind == Message.Kind.QUESTION]


def is_private_exchange(reports: Collection[Report], *, by_officer: bool) -> bool:
    """An officer knows a confidential reporter's name, and may well use it."""
    return by_officer and any(report.identity == Identity.CONFIDENTIAL for report in reports)


def reply_is_for_officers(report: Report) -> bool:
    """A confidential reporter writes to the officers alone, unless a manager's question is waiting."""
    if report.identity != Identity.CONFIDENTIAL:
        return False
    turns = Q(kind__in=[Message.Kind.QUESTION, Message.Kind.FROM_REPORTER]) | Q(officers_only=True)
    last = report.messages.filter(turns).last()
    answers_a_manager = last is not None and last.kind == Message.Kind.QUESTION and not last.officers_only
    return not answers_a_manager


def who_reads_a_reply(report: Report) -> str:
    """In words for the reporter. It goes by their own choices, and tells nothing of an officer's."""
    is_kept_for_good = report.officers_only and not report.told_by  # A family's can be passed on.
    if is_kept_for_good or reply_is_for_officers(report):
        return "Only the safety officers will read this."
    return "The safety officers and the unit's managers can read this."


def progress_of(report: Report) -> str:
    """In words for the reporter. The reason for setting a report aside is internal."""
    event = report.event.counted_as
    if event.set_aside:
        return "Set aside as a test or a mistake"
    return {
        Status.NEW: "Waiting to be read",
        Status.WITH_MANAGER: "With the unit's manager",
        Status.WITH_OFFICER: "With a safety officer",
        Status.IN_REVIEW: "Being reviewed",
        Status.CLOSED: "Closed",
    }[Status(event.status)]
