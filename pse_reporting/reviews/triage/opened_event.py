"""One event as its page and the triage screen read it, with the linked reports that the user sees."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, prefetch_related_objects

from pse_reporting.accounts.models import User
from pse_reporting.events.models import Answer, Attachment, Event, Message, Note, Report, ReportedPerson
from pse_reporting.events.routes.models import Referral
from pse_reporting.events.sight.report_parts import readable_attachments, readable_messages, reporter_name
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import events_in, scope_of
from pse_reporting.reviews.safety_alerts.flagging import standing_flags

# Most events have none of these. Their own query says which they have, so only those are asked for.
_RARE_PARTS: dict[str, QuerySet[Any]] = {
    "answers": Answer.objects.filter(event=OuterRef("pk"), report__isnull=False),
    "other_people": ReportedPerson.objects.filter(report__event=OuterRef("pk")),
    "messages": Message.objects.filter(report__event=OuterRef("pk")),
    "attachments": Attachment.objects.filter(report__event=OuterRef("pk")),
    "notes": Note.objects.filter(event=OuterRef("pk")),
    "alert_flags": standing_flags().filter(event=OuterRef("pk")),
    "referrals": Referral.objects.filter(event=OuterRef("pk")),
}
_HAS_EACH_PART = {f"has_{part}": Exists(rows) for part, rows in _RARE_PARTS.items()}


@dataclass(frozen=True)
class ShownReport:
    report: Report
    reporter_name: str | None  # None where there is no name, or this reader may not know it.


@dataclass(frozen=True)
class OpenedEvent:
    scope: Scope
    event: Event
    linked: list[Event]

    def may_have(self, part: str) -> bool:
        """Whether it or a linked report has one of the rare parts, whoever may read that."""
        return any(getattr(event, f"has_{part}") for event in [self.event, *self.linked])

    def notes(self) -> QuerySet[Note]:
        return self.event.notes.select_related("author") if self.may_have("notes") else Note.objects.none()

    def shown_reports(self) -> list[ShownReport]:
        """Its own and then the linked ones, each with its answers and what may be read of its exchange."""
        reports = [report for event in [self.event, *self.linked] for report in event.reports.all()]
        readable: dict[str, QuerySet[Any]] = {
            "answers": Answer.objects.select_related("question"),
            "other_people": ReportedPerson.objects.all(),
            "messages": readable_messages(self.scope).select_related("author"),
            "attachments": readable_attachments(self.scope).defer("data"),
        }
        for part, rows in readable.items():
            prefetch_related_objects(reports, Prefetch(part, rows if self.may_have(part) else rows.none()))
        return [ShownReport(report, reporter_name(self.scope, report)) for report in reports]


def open_event(user: User, pk: int) -> OpenedEvent | None:
    """None if the user may not see it."""
    scope = scope_of(user)
    together = events_in(scope, uncounted=True).filter(Q(pk=pk) | Q(duplicate_of=pk)).order_by("pk")
    together = together.select_related(
        "unit__site", "arose_on", "reading", "assignee", "alert", "marked_term"
    )
    by_id: dict[int, Event] = {event.pk: event for event in together.annotate(**_HAS_EACH_PART)}
    if pk not in by_id:
        return None
    reports = Prefetch("reports", Report.objects.select_related("reporter"))
    prefetch_related_objects(list(by_id.values()), reports, "annotations", "people")
    event = by_id.pop(pk)
    return OpenedEvent(scope, event, linked=list(by_id.values()))
