"""Has it happened elsewhere? Searching the libraries, by likeness or by words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from django.db.models import Q, QuerySet

from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.events.models import Event
from pse_reporting.events.words.letter_case import containing
from pse_reporting.events.words.typed_words import spellings_of
from pse_reporting.limits import EVENTS_SEARCHED_FROM
from pse_reporting.matching.libraries.models import Library, OutsideCase
from pse_reporting.matching.libraries.shelves import Shelf, as_case, shelves
from pse_reporting.matching.search.reasons import Explainer, Reason, in_one_line
from pse_reporting.matching.search.similar import Options, start_search
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.taxonomy.catalogue import catalogue
from similarity.ranking import Case, Match

_MOST_SHOWN = 6
# The best match need not be a close one, so this many are looked through for those that are.
_LOOKED_THROUGH = 20
_SEARCHED_FIELDS = ("reference", *OutsideCase.TEXT_FIELDS)


@dataclass(frozen=True)
class OutsideMatch:
    case: OutsideCase
    match: Match
    reasons: list[Reason]

    @property
    def why(self) -> str:
        return in_one_line(self.reasons)


@dataclass(frozen=True)
class Elsewhere:
    """The close matches in all the libraries. With no libraries, a page has nothing to say."""

    libraries: list[Library]
    matches: list[OutsideMatch]


@dataclass(frozen=True)
class _Hit:
    library: Library
    shelf: Shelf
    query: Case
    match: Match

    @property
    def case_id(self) -> int:
        return self.shelf.case_ids[self.match.case]


def elsewhere_like(reader: Actor, queries: Sequence[Case], options: Options) -> Elsewhere:
    """The cases that are close to any of the queries. The options' filters are for events, and do not apply.

    The libraries take turns, so that a large one cannot crowd out a neighbour's few lessons.
    """
    require(reader, Permission.READ_EVENTS)
    shelved = shelves()
    hits_by_shelf = [_close_hits(library, shelf, queries, options) for library, shelf in shelved.items()]
    in_turns = []
    for one_of_each in zip_longest(*hits_by_shelf):
        in_turns += _best_first(filter(None, one_of_each))
    return Elsewhere(list(shelved), _explained(in_turns[:_MOST_SHOWN]))


def elsewhere_like_events(reader: Actor, newest_first: Sequence[Event]) -> Elsewhere:
    """For a review, or for any other events that the reader may see."""
    incidents = [event for event in newest_first if not event.is_good_care] if shelves() else []
    queries = [case_of_event(event) for event in incidents[:EVENTS_SEARCHED_FROM]]
    return elsewhere_like(reader, queries, Options())


def ranked_in(reader: Actor, library: Library, query: Case, options: Options) -> list[OutsideMatch]:
    """The best matches in one library, close or not."""
    require(reader, Permission.READ_EVENTS)
    shelf = shelves().get(library)
    if shelf is None:
        return []
    matches = start_search(shelf.base, query, options).top(options.top)
    return _explained([_Hit(library, shelf, query, match) for match in matches])


def cases_saying(library: Library, typed: str) -> QuerySet[OutsideCase]:
    """Those with every word, which with no words is all of them."""
    has_the_words = Q()
    for words in spellings_of(typed):
        has_the_words |= Q(*[containing(word, _SEARCHED_FIELDS) for word in words])
    return library.cases.shown().filter(has_the_words)


def _close_hits(library: Library, shelf: Shelf, queries: Sequence[Case], options: Options) -> list[_Hit]:
    """Each case once, with the best first."""
    hits = []
    for query in queries:
        matches = start_search(shelf.base, query, options).top(_LOOKED_THROUGH)
        hits += [_Hit(library, shelf, query, match) for match in matches if match.close]
    by_case: dict[int, _Hit] = {}
    for hit in _best_first(hits):
        by_case.setdefault(hit.case_id, hit)
    return list(by_case.values())


def _best_first(hits: Iterable[_Hit]) -> list[_Hit]:
    return sorted(hits, key=lambda hit: hit.match.score, reverse=True)


def _explained(hits: Sequence[_Hit]) -> list[OutsideMatch]:
    terms = catalogue()
    cases = OutsideCase.objects.in_bulk([hit.case_id for hit in hits])
    matches = []
    for hit in hits:
        case = cases.get(hit.case_id)
        if case:
            case.library = hit.library
            compared = as_case(terms, case.term_ids, case.suggestions, case.words, case.vector)
            explainer = Explainer(terms, hit.shelf.base, hit.query)
            reasons = explainer.reasons(hit.match, compared, case.matched_text)
            matches.append(OutsideMatch(case, hit.match, reasons))
    return matches
