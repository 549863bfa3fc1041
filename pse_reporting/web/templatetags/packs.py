"""What the committee pack's tables need."""

from django import template

from pse_reporting.insights.briefings.queries import Cell, Entry, Table

register = template.Library()


@register.filter
def cells_of(table: Table, entry: Entry) -> list[tuple[str, Cell]]:
    """Each with the name of its column."""
    return list(zip(table.columns[1:], entry.cells, strict=True))
