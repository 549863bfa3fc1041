"""Has it happened elsewhere? Each library is a case base of its own, with its own word and term counts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest
from uuid import UUID

from django.db.models import Q, QuerySet

from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.events.models import Event
from pse_reporting.events.words.letter_case import containing
from pse_reporting.events.words.typed_words import spellings_of
from pse_reporting.jobs import counters
from pse_reporting.limits import EVENTS_SEARCHED_FROM
from pse_reporting.matching.libraries.keeping import LIBRARY_CHANGES, libraries
from pse_reporting.matching.libraries.models import Library, OutsideCase
from pse_reporting.matching.search.reasons import Explainer, Reason, in_one_line
from pse_reporting.matching.search.similar import Options, start_search
from pse_reporting.matching.text.cases import case_of_event, stored_text
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from similarity.ranking import Case, CaseBase, Match

_MOST_SHOWN = 6
# The best match need not be a close one, so this many are looked through for those that are.
_LOOKED_THROUGH = 20
_SEARCHED_FIELDS = ("reference", "title", "what_happened", "what_was_done", "what_helped")
_WHAT_IS_MATCHED = ("term_ids", "suggestions", "words", "vector")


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
class _Shelf:
    """One library's cases that have been read, ready to search."""

    library: Library
    case_ids: list[int]
    base: CaseBase


@dataclass(frozen=True)
class _Hit:
    shelf: _Shelf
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
    shelves = _shelves()
    hits_by_shelf = [_close_hits(shelf, queries, options) for shelf in shelves]
    in_turns = []
    for one_of_each in zip_longest(*hits_by_shelf):
        in_turns += _best_first(filter(None, one_of_each))
    return Elsewhere([shelf.library for shelf in shelves], _explained(in_turns[:_MOST_SHOWN]))


def elsewhere_like_events(reader: Actor, newest_first: Sequence[Event]) -> Elsewhere:
    """For a review, or for any other events that the reader may see."""
    incidents = [event for event in newest_first if not event.is_good_care] if _shelves() else []
    queries = [case_of_event(event) for event in incidents[:EVENTS_SEARCHED_FROM]]
    return elsewhere_like(reader, queries, Options())


def ranked_in(reader: Actor, library: Library, query: Case, options: Options) -> list[OutsideMatch]:
    """The best matches in one library, close or not."""
    require(reader, Permission.READ_EVENTS)
    hits = []
    for shelf in _shelves():
        if shelf.library == library:
            matches = start_search(shelf.base, query, options).top(options.top)
            hits += [_Hit(shelf, query, match) for match in matches]
    return _explained(hits)


def cases_saying(library: Library, typed: str) -> QuerySet[OutsideCase]:
    """Those with every word, which with no words is all of them."""
    has_the_words = Q()
    for words in spellings_of(typed):
        has_the_words |= Q(*[containing(word, _SEARCHED_FIELDS) for word in words])
    return library.cases.shown().filter(has_the_words)


def load_libraries() -> None:
    """Before a request needs them. It is quick if nothing is new."""
    _shelves()


def _close_hits(shelf: _Shelf, queries: Sequence[Case], options: Options) -> list[_Hit]:
    """Each case once, with the best first."""
    hits = []
    for query in queries:
        matches = start_search(shelf.base, query, options).top(_LOOKED_THROUGH)
        hits += [_Hit(shelf, query, match) for match in matches if match.close]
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
            case.library = hit.shelf.library
            compared = _as_case(terms, case.term_ids, case.suggestions, case.words, case.vector)
            explainer = Explainer(terms, hit.shelf.base, hit.query)
            reasons = explainer.reasons(hit.match, compared, case.matched_text)
            matches.append(OutsideMatch(case, hit.match, reasons))
    return matches


def _shelves() -> list[_Shelf]:
    stamp = counters.stamp(LIBRARY_CHANGES)
    return _shelves_at(catalogue(), stamp) if stamp else []


@lru_cache(maxsize=1)
def _shelves_at(terms: Catalogue, stamp: UUID) -> list[_Shelf]:
    """The stamp is only part of the cache's key."""
    return [_shelf_of(library, terms) for library in libraries()]


def _shelf_of(library: Library, terms: Catalogue) -> _Shelf:
    case_ids = []
    cases = []
    rows = library.cases.shown().exclude(read_with="").values_list("pk", *_WHAT_IS_MATCHED)
    for case_id, term_ids, suggestions, words, vector in rows.iterator():
        case_ids.append(case_id)
        cases.append(_as_case(terms, term_ids, suggestions, words, vector))
    return _Shelf(library, case_ids, CaseBase.of(terms.space, cases))


def _as_case(
    terms: Catalogue,
    term_ids: list[int],
    suggestions: list[tuple[int, float]],
    words: bytes | memoryview,
    vector: bytes | memoryview,
) -> Case:
    """A term that came with an import may have gone since the case was read."""
    tags = terms.tags(term_id for term_id in term_ids if term_id in terms.terms)
    return Case(tags, terms.confidences(suggestions), stored_text(words, vector))
