"""Holding each library in memory as a case base of its own, with its own word and term counts."""

from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID
from weakref import WeakValueDictionary

from pse_reporting.jobs import counters
from pse_reporting.matching.libraries.keeping import LIBRARY_CHANGES, changes_to_cases_of, libraries
from pse_reporting.matching.libraries.models import Library
from pse_reporting.matching.text.cases import stored_text
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.thread_locks import fork_safe_lock
from similarity.ranking import Case, CaseBase

_WHAT_IS_MATCHED = ("term_ids", "suggestions", "words", "vector")


@dataclass(frozen=True)
class Shelf:
    """One library's cases that have been read, ready to search."""

    case_ids: list[int]
    base: CaseBase


# A large shelf takes seconds to fill, so a change to another library must not empty it.
_in_use: WeakValueDictionary[tuple[int, UUID | None, Catalogue], Shelf] = WeakValueDictionary()
_filling = fork_safe_lock()


def shelves() -> dict[Library, Shelf]:
    """It is quick if nothing is new."""
    stamp = counters.stamp(LIBRARY_CHANGES)
    return _shelves_at(catalogue(), stamp) if stamp else {}


def as_case(
    terms: Catalogue,
    term_ids: list[int],
    suggestions: list[tuple[int, float]],
    words: bytes | memoryview,
    vector: bytes | memoryview,
) -> Case:
    """A term that came with an import may have gone since the case was read."""
    tags = terms.tags(term_id for term_id in term_ids if term_id in terms.terms)
    return Case(tags, terms.confidences(suggestions), stored_text(words, vector))


@lru_cache(maxsize=1)
def _shelves_at(terms: Catalogue, stamp: UUID) -> dict[Library, Shelf]:
    """The stamp is only part of the cache's key."""
    return {library: _shelf_of(library, terms) for library in libraries()}


def _shelf_of(library: Library, terms: Catalogue) -> Shelf:
    key = (library.pk, counters.stamp(changes_to_cases_of(library)), terms)
    with _filling:
        shelf = _in_use.get(key) or _filled(library, terms)
        _in_use[key] = shelf
    return shelf


def _filled(library: Library, terms: Catalogue) -> Shelf:
    case_ids = []
    cases = []
    rows = library.cases.shown().exclude(read_with="").values_list("pk", *_WHAT_IS_MATCHED)
    for case_id, term_ids, suggestions, words, vector in rows.iterator():
        case_ids.append(case_id)
        cases.append(as_case(terms, term_ids, suggestions, words, vector))
    return Shelf(case_ids, CaseBase.of(terms.space, cases))
