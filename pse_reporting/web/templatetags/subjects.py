"""The subject of an event. Every template has this tag without loading it."""

from typing import Any

from django import template

from pse_reporting.events.models import Event
from pse_reporting.matching.text.queries import Subjects

register = template.Library()


@register.simple_tag(takes_context=True)
def subject(context: template.Context, event: Event) -> str:
    """A list prefetches its events' reports and annotations, and then this costs no query for each."""
    for_the_whole_page: dict[Any, Any] = context.render_context.dicts[0]
    if Subjects not in for_the_whole_page:
        for_the_whole_page[Subjects] = Subjects()
    subjects: Subjects = for_the_whole_page[Subjects]
    return subjects.of(event)
