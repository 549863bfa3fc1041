"""Filters that choose the words for what many pages show."""

from django import template
from django.utils.formats import date_format

from pse_reporting.events.models import Circumstances
from pse_reporting.taxonomy.queries import catalogue

register = template.Library()

_DAY = "j M Y"


@register.filter
def when_it_happened(told: Circumstances) -> str:
    """The date and time of an event or a report, as far as they are known."""
    day = _day_in_words(told)
    if told.occurred_at is None:
        return day
    return f"{day}, {told.occurred_at:%H:%M}"


@register.filter
def source_of_suggestion(words: list[str]) -> str:
    """What a suggested term was drawn from, given the words of the text that point to it."""
    if not words:
        return "from the sense of the text"
    return "from " + ", ".join(f"“{word}”" for word in words)


@register.filter
def axis_question(axis_name: str) -> str:
    """For a page that has only an axis's name. An `Axis` shows its question by itself."""
    return catalogue().question_of(axis_name)


def _day_in_words(told: Circumstances) -> str:
    if told.occurred_on and told.approximate:
        return f"About {date_format(told.occurred_on, _DAY)}"
    if told.occurred_on:
        return date_format(told.occurred_on, _DAY)
    if told.filed_on:
        return f"Filed {date_format(told.filed_on, _DAY)}"
    return "No date"
