"""Some events always reach an officer, whatever the grade of harm: those with a marked term.

An administrator marks terms, such as the never events. Those about abuse or neglect need no marking.
"""

from collections.abc import Iterable
from functools import lru_cache

from narrative.safeguarding import safeguarding_words
from pse_reporting.events.models import Event
from pse_reporting.events.routes.models import TermMark
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term


def ids_of_marked_terms() -> set[int]:
    return set(TermMark.objects.filter(always_to_officer=True).values_list("term", flat=True))


def terms_for_officers(taxonomy: Catalogue) -> list[Term]:
    """An event that has one of these, or a term under it, always goes to an officer."""
    term_ids = ids_of_marked_terms() | _safeguarding_ids(taxonomy)
    return [taxonomy.current(term_id) for term_id in term_ids]


@lru_cache(maxsize=1)
def _safeguarding_ids(taxonomy: Catalogue) -> set[int]:
    return {term.pk for term in taxonomy.terms.values() if is_about_safeguarding(term)}


def marked_among(terms: Iterable[Term]) -> list[Term]:
    """Those that are marked or under a marked term. Merging terms never takes a mark away."""
    terms = list(terms)
    if not terms:
        return []
    taxonomy = catalogue()
    marked_ids = ids_of_marked_terms()
    marked = []
    for term in terms:
        covering = taxonomy.covering_with_merged([term])
        if any(above.pk in marked_ids or is_about_safeguarding(above) for above in covering):
            marked.append(term)
    return marked


def is_about_safeguarding(term: Term) -> bool:
    """It is known by its label, so this holds for a hospital's own taxonomy too."""
    return bool(safeguarding_words(term.label))


def has_safeguarding_term(terms: Iterable[Term]) -> bool:
    terms = list(terms)
    return bool(terms) and any(map(is_about_safeguarding, catalogue().covering_with_merged(terms)))


def note_marked_terms(event: Event, marked: list[Term]) -> bool:
    """Put what `marked_among` found on the event, which the caller saves. Returns whether it was news."""
    is_news = False
    if marked and not event.marked_term_id:
        event.marked_term = marked[0]
        is_news = True
    if not event.safeguarding_concern and has_safeguarding_term(marked):
        event.safeguarding_concern = True
        is_news = True
    return is_news


def flag_concerns(event: Event, text: str, terms: Iterable[Term]) -> None:
    """For a new event, which the caller then saves."""
    if safeguarding_words(text):
        event.safeguarding_concern = True
        event.awaits_officer = True
    if note_marked_terms(event, marked_among(terms)):
        event.awaits_officer = True
