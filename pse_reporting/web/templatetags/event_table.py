"""What `events/table.html` needs to know about its events."""

from collections.abc import Iterable
from datetime import date

from django import template

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event
from pse_reporting.web.events.table import Mark, Row, rows_for

register = template.Library()


@register.simple_tag(takes_context=True)
def event_rows(context: template.Context, events: Iterable[Event]) -> list[Row]:
    return rows_for(context["request"].user, events)


@register.simple_tag
def hospitals_day() -> date:
    """So that each row's badge need not work it out."""
    return today()


@register.filter
def marks_to_explain(rows: list[Row]) -> list[Mark]:
    """One of each kind that is shown without its words."""
    by_meaning = {mark.meaning: mark for row in rows for mark in row.other_marks}
    return list(by_meaning.values())
