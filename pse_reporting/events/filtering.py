"""Searching events and lessons for words."""

import re

import numpy as np
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Upper

from narrative.dictionary import Dictionary
from pse_reporting.accounts.permissions import Visitor
from pse_reporting.events.id_sets import Ids, among, fetch_ids, ids_in
from pse_reporting.events.listing import tags_under
from pse_reporting.events.models import REFERENCE_KEY, Event, Lesson, Person, without_spelling
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import events_in, scope_of
from pse_reporting.events.words.index import events_with
from pse_reporting.events.words.letter_case import containing
from pse_reporting.events.words.typed_words import spellings_of
from pse_reporting.remembering import remembered
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.dictionary import dictionary
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.search_words import other_ways_to_write

_SEARCHED_LESSON_FIELDS = ("title", "what_happened", "what_helped", "terms__label")


def lessons_containing(lessons: QuerySet[Lesson], text: str) -> QuerySet[Lesson]:
    """Those with every word, or with the whole text, in any way that the dictionary has of writing it."""
    known = dictionary()
    matches = Q()
    for words in spellings_of(text):
        matches |= Q(*[Q(pk__in=_lessons_saying(word, known)) for word in words])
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


def _terms_named(text: str) -> list[Term]:
    terms = catalogue()
    return [terms.term(found.axis, found.term.code) for found in terms.lookup.named(text, terms.axes)]


def saying(text: str, reader: Visitor) -> Q:
    """The events with this reference, these words or the term of this name. Linked reports are read too."""
    return among(_ids_saying(text, scope_of(reader)))


@remembered
def _ids_saying(text: str, scope: Scope) -> Ids:
    """A page counts, dates and lists what a search finds, but the search itself runs only once."""
    with_reference = Event.objects.alias(key=Upper("reference")).filter(key=Upper(Value(text)))
    people = Person.objects.alias(key=REFERENCE_KEY).filter(key=without_spelling(Value(text))).exclude(key="")
    say_it = fetch_ids(
        *map(events_with, spellings_of(text)),
        ids_in(with_reference.values("pk")),
        ids_in(people.values("event")),
    )
    linked = events_in(scope, uncounted=True).filter(among(say_it), duplicate_of__isnull=False)
    tags = tags_under(_terms_named(text))
    stand_for_it = fetch_ids(ids_in(linked.values("duplicate_of")), ids_in(tags.values("event")))
    return np.concatenate([say_it, stand_for_it])
