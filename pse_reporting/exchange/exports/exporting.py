"""Giving events out as CSV, Excel or FHIR, each of which is written to the audit log."""

from collections.abc import Iterator
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db.models import QuerySet

from ontology.tables import table_in_pieces
from pse_reporting.accounts.models import Installation
from pse_reporting.accounts.permissions import Actor
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event
from pse_reporting.exchange.exports.fhir import adverse_event
from pse_reporting.exchange.exports.report_table import ReportTable
from pse_reporting.exchange.spreadsheets.workbooks import MOST_SHEET_ROWS, write_workbook
from pse_reporting.taxonomy.crosswalks import implied_classes_by_term

# Its quotation mark is never closed, so an import refuses the file.
UNFINISHED = '"THIS EXPORT FAILED HERE, AND IS NOT COMPLETE. Export it again.\r\n'


def reports_as_csv(actor: Actor, events: QuerySet[Event]) -> Iterator[str]:
    """The export is in the audit log before any of it is read."""
    _record(actor)
    return _csv_pieces(actor, events)


def _csv_pieces(actor: Actor, events: QuerySet[Event]) -> Iterator[str]:
    """What was sent cannot be taken back, and a proxy or a shell's `>` may keep it as if it were all."""
    try:
        table = ReportTable(actor, events)
        yield from table_in_pieces(table.headings, table.rows())
    except (Exception, KeyboardInterrupt):
        yield UNFINISHED
        raise


def write_reports_for_excel(out: IO[bytes], actor: Actor, events: QuerySet[Event], sentence: str) -> None:
    """The `sentence` says which events they are, on a sheet of its own."""
    if events.count() > MOST_SHEET_ROWS:
        raise ValidationError(
            "That is more rows than Excel can hold. Filter the list, or download it as CSV."
        )
    _record(actor)
    table = ReportTable(actor, events)
    write_workbook(out, table.headings, table.rows(), may_be_long=table.long_headings, about=sentence)


def export_as_fhir(actor: Actor, event: Event) -> dict[str, Any]:
    if event.is_good_care:
        raise ValidationError("Good care is not an adverse event, so it has no FHIR form.")
    audit.record(actor, "event.exported", event)
    return adverse_event(event, implied_classes_by_term())


def _record(actor: Actor) -> None:
    audit.record(actor, "reports.exported", Installation.current())
