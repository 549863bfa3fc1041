"""The parts of a chart that are too many for a template's loop to draw quickly."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from pse_reporting.insights.trends.queries import ShadedRow

register = template.Library()

_EMPTY_CELL = '<td class="heat-0">0</td>'
_CELL = '<td class="heat-{}"><a href="{}">{}</a></td>'


@register.simple_tag
def heat_cells(row: ShadedRow) -> SafeString:
    cells = [
        format_html(_CELL, cell.shade, cell.url, cell.events) if cell.events else _EMPTY_CELL
        for cell in row.cells
    ]
    return SafeString("".join(cells))
