"""Words for a person of an event or a report."""

from django import template

from pse_reporting.events.people.queries import person_in_words

register = template.Library()

register.filter("in_words", person_in_words)
