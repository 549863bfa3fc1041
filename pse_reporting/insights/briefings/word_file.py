"""A pack as a Word file."""

import re
from io import BytesIO

import docx
from django.utils import timezone
from docx.document import Document as WordFile
from docx.oxml import OxmlElement
from docx.shared import Mm, Pt, RGBColor
from docx.table import Table as WordTable
from docx.table import _Cell as WordCell
from docx.table import _Row as WordRow

from pse_reporting.accounts.models import Installation, User
from pse_reporting.audit import log as audit
from pse_reporting.days import day_label
from pse_reporting.insights.briefings.chart_picture import picture_of
from pse_reporting.insights.briefings.document import Chart, Document, Entry, Table
from pse_reporting.insights.models import Meeting
from pse_reporting.insights.trends.layout import written

_PAGE_WIDTH = Mm(210)
_PAGE_HEIGHT = Mm(297)
_MARGIN = Mm(18)
_TEXT_WIDTH = Mm(174)
_QUIET = RGBColor(0x51, 0x63, 0x6D)
_KEY_TO_CHARTS = (
    "In each chart the grey line is the usual level, and the dashed lines are the limits of chance. "
    "A large point is beyond chance, and a hollow one is part of a month."
)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def export_pack(*, user: User, document: Document, meeting: Meeting | None = None) -> bytes:
    """The document is the one that this user is shown."""
    file = _blank_file(document)
    file.add_heading(_legal(document.title), level=0)
    _add_note(file, " · ".join(document.facts))
    if meeting:
        file.add_paragraph().add_run(_state_of(meeting)).bold = True
    _add_words(file, "Commentary", document.commentary)
    _add_words(file, "Decisions", document.decisions)
    _add_table(file, document.tracker, summaries_span=True)
    _add_figures(file, document)
    _add_note(file, _KEY_TO_CHARTS)
    for chart in document.charts:
        _add_chart(file, chart)
    for table in document.tables:
        _add_table(file, table)
    saved = BytesIO()
    file.save(saved)
    audit.record(user, "pack.exported", meeting or Installation.current())
    return saved.getvalue()


def _state_of(meeting: Meeting) -> str:
    """A file is passed on without its page, and a draft must not be taken for what the committee saw."""
    if meeting.frozen_at:
        return f"Frozen on {day_label(timezone.localdate(meeting.frozen_at))}."
    return "Draft. The figures keep changing until the pack is frozen."


def _blank_file(document: Document) -> WordFile:
    file = docx.Document()
    file.core_properties.author = ""
    file.core_properties.comments = ""
    file.core_properties.title = _legal(document.title)
    file.styles["Normal"].font.name = "Calibri"
    file.styles["Normal"].font.size = Pt(10)
    page = file.sections[0]
    page.page_width = _PAGE_WIDTH
    page.page_height = _PAGE_HEIGHT
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    return file


def _add_words(file: WordFile, heading: str, words: str) -> None:
    if words:
        file.add_heading(heading)
        for paragraph in filter(None, words.splitlines()):
            file.add_paragraph(_legal(paragraph))


def _add_note(file: WordFile, note: str) -> None:
    if note:
        paragraph = file.add_paragraph()
        paragraph.add_run(_legal(note)).font.color.rgb = _QUIET
        paragraph.paragraph_format.keep_with_next = True


def _add_figures(file: WordFile, document: Document) -> None:
    file.add_heading("The figures")
    _add_note(file, document.note_on_figures)
    grid = _add_grid(file, ["Figure", "Value", "Note"])
    for figure in document.figures:
        for cell, text in zip(_add_row(grid).cells, (figure.label, figure.value, figure.note), strict=True):
            _write(cell, text)


def _add_chart(file: WordFile, chart: Chart) -> None:
    trend = chart.trend
    file.add_heading(_legal(chart.title), level=2)
    _add_note(file, f"{trend.measure}. {chart.note}")
    if trend.points:
        picture = file.add_picture(picture_of(trend), width=_TEXT_WIDTH)
        values = "; ".join(f"{point.label}: {written(point.value)}" for point in trend.points)
        picture._inline.docPr.set("descr", f"{trend.measure}. {values}")
        file.paragraphs[-1].paragraph_format.keep_with_next = True
    file.add_paragraph(" ".join([f"{trend.verdict}.", *trend.signals, *trend.notes]))


def _add_table(file: WordFile, table: Table, *, summaries_span: bool = False) -> None:
    file.add_heading(table.title)
    if not table.entries:
        file.add_paragraph(table.if_empty)
        return
    _add_note(file, table.note)
    grid = _add_grid(file, table.columns[1:] if summaries_span else table.columns)
    for entry in table.entries:
        cells = list(_add_row(grid).cells)
        if summaries_span:
            _write_title(cells[0].merge(cells[-1]), entry, keep_with_next=True)
            cells = list(_add_row(grid).cells)
        else:
            _write_title(cells.pop(0), entry)
        for cell, content in zip(cells, entry.cells, strict=True):
            _write(cell, content.text, content.note, bold=content.tone == "bad")


def _add_grid(file: WordFile, columns: list[str]) -> WordTable:
    grid: WordTable = file.add_table(rows=0, cols=len(columns), style="Light List Accent 1")
    headings = _add_row(grid)
    headings._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # It is repeated on each page.
    for cell, column in zip(headings.cells, columns, strict=True):
        _write(cell, column, bold=True)
    return grid


def _add_row(grid: WordTable) -> WordRow:
    row: WordRow = grid.add_row()  # type: ignore[no-untyped-call]
    row._tr.get_or_add_trPr().append(OxmlElement("w:cantSplit"))
    return row


def _write_title(cell: WordCell, entry: Entry, *, keep_with_next: bool = False) -> None:
    _write(cell, " · ".join(filter(None, [entry.title, entry.harm])), entry.details, entry.summary, bold=True)
    for paragraph in cell.paragraphs:
        paragraph.paragraph_format.keep_with_next = keep_with_next


def _write(cell: WordCell, text: str, *more: str, bold: bool = False) -> None:
    cell.paragraphs[0].add_run(_legal(text)).bold = bold
    for words in filter(None, more):
        cell.add_paragraph().add_run(_legal(words)).bold = False


def _legal(text: str) -> str:
    """Pasted text can hold control characters, which a Word file cannot."""
    return _NOT_IN_XML.sub(" ", text)
