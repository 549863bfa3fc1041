"""Searching lessons by their words, and by the terms that a search stands for."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from ontology import AxisKind
from pse_reporting.events.filtering import lessons_containing
from pse_reporting.events.models import Lesson
from pse_reporting.matching.text.cases import case_of_text
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.searching import terms_named_in_search

_LEAST_CONFIDENCE = 0.5


def search_lessons(lessons: QuerySet[Lesson], text: str) -> QuerySet[Lesson]:
    """Those that have its words or a term that it names. If none has, those with a term that it suggests."""
    if not text.strip():
        return lessons
    has_the_words = Q(pk__in=lessons_containing(Lesson.objects.all(), text))
    found = lessons.filter(has_the_words | _tagged_with(terms_named_in_search(text)))
    if found.exists():
        return found
    return lessons.filter(_tagged_with(_suggested_terms(text)))


def _tagged_with(terms: Iterable[Term]) -> Q:
    """A term below one of these counts too."""
    taxonomy = catalogue()
    term_ids = {term_id for term in terms for term_id in taxonomy.descendant_ids(term)}
    return Q(pk__in=Lesson.objects.filter(terms__in=term_ids))


def _suggested_terms(text: str) -> list[Term]:
    """Only what went wrong counts, since a guessed setting would find nearly every lesson."""
    taxonomy = catalogue()
    suggested = case_of_text(text, {}).suggested
    likely = []
    for axis in taxonomy.axes_of_kind(AxisKind.SUBJECT):
        for code, confidence in suggested.get(axis.name, {}).items():
            if confidence >= _LEAST_CONFIDENCE:
                likely.append(taxonomy.term(axis.name, code))
    return likely
