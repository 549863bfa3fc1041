"""Words for the hospital's own harm levels, and for where an event arose."""

from django import template

from pse_reporting.events.models import Event
from pse_reporting.events.scales.queries import harm_in_a_sentence, serious_harm_in_a_sentence

register = template.Library()

register.filter(harm_in_a_sentence)
register.simple_tag(serious_harm_in_a_sentence)


@register.filter
def where_it_arose(event: Event) -> str:
    """Words that can follow "Arose"."""
    if not event.arose_elsewhere:
        return "where it was found"
    if event.arose_on:
        return f"in {event.arose_on}"
    if event.organisation:
        return f"in another organisation: {event.organisation}"
    return "in another organisation"
