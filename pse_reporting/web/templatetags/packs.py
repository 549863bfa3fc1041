"""The cells of the committee pack and the tracker. There can be thousands, too many for a template each."""

from django import template
from django.utils.html import format_html, format_html_join

from pse_reporting.insights.briefings.queries import Cell, Entry, Table
from pse_reporting.web.templatetags.badges import badge
from pse_reporting.web.templatetags.components import icon

register = template.Library()


@register.filter
def cells_of(table: Table, entry: Entry) -> list[tuple[str, Cell]]:
    """Each with the name of its column."""
    return list(zip(table.columns[1:], entry.cells, strict=True))


@register.simple_tag
def table_cells(table: Table, entry: Entry) -> str:
    cells = [(column, _contents_of(cell)) for column, cell in cells_of(table, entry)]
    return format_html_join("\n", '<td data-label="{}">{}</td>', cells)


def _contents_of(cell: Cell) -> str:
    text = badge(cell.text, cell.tone) if cell.tone else cell.text
    return format_html("{} <small>{}</small>", text, cell.note) if cell.note else text


@register.simple_tag
def tracked_part(name: str, state: str, tone: str) -> str:
    """One part of the work on a serious event, inside `<dl class="parts">`."""
    mark: str
    if tone == "good":
        mark = format_html('{}<span class="visually-hidden">Finished:</span>', icon("check-circle"))
    else:
        mark = icon("exclamation-circle" if tone == "bad" else "clock")
    return format_html('<div class="part-{}"><dt>{} {}</dt> <dd>{}</dd></div>', tone, mark, name, state)
