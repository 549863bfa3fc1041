"""What someone who sees an event may read of it: names, messages, files and history."""

from django.db.models import Q, QuerySet

from pse_reporting.audit.models import Entry
from pse_reporting.events.models import Attachment, Event, Identity, Message, Report
from pse_reporting.events.sight.scope import InDatabase, Scope

_FIELDS_THAT_HINT_AT_A_KEPT_REPORT = {"duplicate_of", "excluded", "officers_only"}


def reporter_name(scope: Scope, report: Report) -> str | None:
    """The name, where there is one and this reader of the event may know it."""
    may_know = report.identity == Identity.NAMED or scope.oversees(report.event)
    if not may_know or not hasattr(report, "reporter"):
        return None
    return report.reporter.name if report.reporter.user_id else f"{report.reporter.name} (unverified)"


def readable_messages(scope: Scope) -> QuerySet[Message]:
    """What a reader of a report may read of the exchange with its reporter."""
    messages = Message.objects.filter(_not_for_officers_unless_overseen(scope))
    return messages.exclude(draws_on__in=scope.kept_ids) if scope.kept_ids else messages


def readable_attachments(scope: Scope) -> QuerySet[Attachment]:
    """What a reader of a report may open of its files."""
    return Attachment.objects.filter(_not_for_officers_unless_overseen(scope))


def _not_for_officers_unless_overseen(scope: Scope) -> Q:
    if scope.everything:
        return Q()
    overseen = Event.objects.filter(InDatabase().on_units(scope.overseen))
    return Q(officers_only=False) | Q(report__event__in=overseen)


def may_read_in_history(entry: Entry, *, as_officer: bool) -> bool:
    if entry.verb == "reporter.told":
        return False  # A message is read with its report, by those who may read it.
    return as_officer or not _hints_at_a_kept_report(entry)


def _hints_at_a_kept_report(entry: Entry) -> bool:
    return entry.verb == "event.linked" or not _FIELDS_THAT_HINT_AT_A_KEPT_REPORT.isdisjoint(entry.fields)
