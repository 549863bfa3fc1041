"""Sheets for outside bodies as one spreadsheet, with a row for each report."""

from collections.abc import Iterable
from typing import IO

from pse_reporting.accounts.models import Installation, User
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.exchange.spreadsheets.workbooks import CELL_LENGTH, Cell, write_workbook
from pse_reporting.reviews.models import Deadline
from pse_reporting.reviews.outside_reports.queries import Line, Sheet, report_of

MISSING = "MISSING"
_FIRST_HEADINGS = ["Event", "To", "Questions", "Due", "Sent", "Their reference", "Missing answers"]


def write_outside_sheets(out: IO[bytes], officer: User, deadlines: Iterable[Deadline], about: str) -> None:
    require(officer, Permission.REVIEW)
    rows = [_as_row(deadline) for deadline in deadlines]
    headings = list(dict.fromkeys([*_FIRST_HEADINGS, *(heading for row in rows for heading in row)]))
    long_headings = {heading for row in rows for heading, cell in row.items() if len(str(cell)) > CELL_LENGTH}
    cells = ([row.get(heading, "") for heading in headings] for row in rows)
    write_workbook(out, headings, cells, may_be_long=long_headings, about=about)
    audit.record(officer, "reports.exported", Installation.current(), ["sheets for outside bodies"])


def _as_row(deadline: Deadline) -> dict[str, Cell]:
    report = report_of(deadline)
    sheet = Sheet(report)
    first_cells: list[Cell] = [
        deadline.event.reference,
        report.body,
        report.get_form_display(),
        deadline.due_on,
        deadline.done_on or "",
        report.reference,
        str(len(sheet.missing)),
    ]
    row = dict(zip(_FIRST_HEADINGS, first_cells, strict=True))
    for line in sheet.lines:
        row[f"{line.group}: {line.question.text} [{line.element}]"] = _as_cell(line)
    return row


def _as_cell(line: Line) -> str:
    if line.is_missing:
        return MISSING
    if line.codes:
        return f"{line.shown} [{'; '.join(line.codes)}]"
    return line.shown
