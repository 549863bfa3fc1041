"""Possible abuse or neglect always reaches an officer, whatever the grade of harm."""

from collections.abc import Iterable

from narrative.safeguarding import safeguarding_words
from pse_reporting.events.models import Event
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term


def has_safeguarding_term(terms: Iterable[Term]) -> bool:
    """A term is known by its label or one above it, so this holds for a hospital's own taxonomy too.

    The labels of merged terms count, so that tidying the taxonomy cannot stop a concern from being flagged.
    """
    terms = list(terms)
    if not terms:
        return False
    taxonomy = catalogue()
    covering = taxonomy.covering_with_merged(terms)
    return any(safeguarding_words(term.label) for term in covering)


def flag_if_safeguarding(event: Event, text: str, terms: Iterable[Term]) -> None:
    """For a new event, which the caller then saves."""
    if safeguarding_words(text) or has_safeguarding_term(terms):
        event.safeguarding_concern = True
        event.awaits_officer = True
