"""Searching events and lessons for words."""

import re

from django.db.models import Q, QuerySet, Value

from narrative.dictionary import Dictionary
from pse_reporting.accounts.permissions import Visitor
from pse_reporting.events.listing import tagged_under
from pse_reporting.events.models import REFERENCE_KEY, Lesson, Person, Report, without_spelling
from pse_reporting.events.visibility import visible_to
from pse_reporting.limits import SEARCH_WORDS
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.dictionary import dictionary
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.search_words import other_ways_to_write

_SEARCHED_REPORT_FIELDS = ("narrative", "immediate_action", "prevention", "patient_reference")
_SEARCHED_LESSON_FIELDS = ("title", "what_happened", "what_helped", "terms__label")


def containing(word: str, fields: tuple[str, ...]) -> Q:
    """The rows that have the word in any of these fields."""
    condition = Q()
    for field in fields:
        condition |= Q(**{f"{field}__icontains": word})
    return condition


def lessons_containing(lessons: QuerySet[Lesson], text: str) -> QuerySet[Lesson]:
    """Those with every word, or with the whole text, in any way that the dictionary has of writing it."""
    words = text.split()[:SEARCH_WORDS]
    if not words:
        return lessons
    known = dictionary()
    matches = Q(*[Q(pk__in=_lessons_saying(word, known)) for word in words])
    if len(words) > 1:
        matches |= Q(pk__in=_lessons_saying(" ".join(words), known))
    return lessons.filter(matches)


def _lessons_saying(phrase: str, known: Dictionary) -> QuerySet[Lesson]:
    says_it = containing(phrase, _SEARCHED_LESSON_FIELDS)
    other_ways = other_ways_to_write(phrase, known)
    # As in a report, an entry in capitals counts only in capitals: "NEWS", but not "news".
    in_capitals = {way for way in other_ways if way.isupper()}
    for lookup, ways in (("regex", in_capitals), ("iregex", other_ways - in_capitals)):
        if ways:
            for field in _SEARCHED_LESSON_FIELDS:
                says_it |= Q(**{f"{field}__{lookup}": _any_whole(ways)})
    return Lesson.objects.filter(says_it)


def _any_whole(phrases: set[str]) -> str:
    """SQLite and PostgreSQL write a word's edge differently, so this spells it out."""
    alternatives = "|".join(re.escape(phrase) for phrase in sorted(phrases))
    return rf"(^|\W)({alternatives})s?(\W|$)"


def _reports_containing(text: str) -> QuerySet[Report]:
    reports = Report.objects.all()
    for word in text.split()[:SEARCH_WORDS]:
        reports = reports.filter(containing(word, _SEARCHED_REPORT_FIELDS))
    return reports


def _terms_named(text: str) -> list[Term]:
    terms = catalogue()
    return [terms.term(found.axis, found.term.code) for found in terms.lookup.named(text, terms.axes)]


def saying(text: str, reader: Visitor) -> Q:
    """The events with this reference, these words or the term of this name. Linked reports are read too."""
    says_it = Q(reference__iexact=text) | Q(pk__in=_reports_containing(text).values("event"))
    people = Person.objects.alias(key=REFERENCE_KEY).filter(key=without_spelling(Value(text))).exclude(key="")
    says_it |= Q(pk__in=people.values("event"))
    linked = visible_to(reader, uncounted=True).filter(duplicate_of__isnull=False)
    a_linked_report_says_it = Q(pk__in=linked.filter(says_it).values("duplicate_of"))
    return says_it | a_linked_report_says_it | tagged_under(_terms_named(text))
