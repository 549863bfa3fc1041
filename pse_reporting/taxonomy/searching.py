"""Looking terms up by their words, their axis or their code."""

from collections.abc import Collection

from ontology.lookup import Found
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.search_words import meaning_of_search, names_a_medicine

_MOST_PUBLIC_MATCHES = 100
_MOST_DRAFT_MATCHES = 50


def public_terms(*, words: str | None, axis_name: str | None, code: str | None) -> list[Term]:
    """The accepted terms, narrowed by whatever is given. With words, the best match comes first."""
    accepted = catalogue().accepted
    axis_names = list(accepted.axes) if axis_name is None else [axis_name]
    if words is None:
        terms = [term for term in accepted.terms.values() if term.axis.name in axis_names]
    else:
        terms = _matching(accepted, words, axis_names, _MOST_PUBLIC_MATCHES)
    if code is None:
        return terms
    return [term for term in terms if term.code == code]


def drafted_terms_matching(words: str) -> list[Term]:
    """For curators only."""
    draft = draft_catalogue()
    return _matching(draft, words, list(draft.axes), _MOST_DRAFT_MATCHES)


def _matching(terms: Catalogue, words: str, axis_names: Collection[str], most: int) -> list[Term]:
    matches = find_terms(terms, words, axis_names, most)
    return [terms.term(match.axis, match.term.code) for match in matches]


def find_terms(terms: Catalogue, typed: str, axis_names: Collection[str], most: int) -> list[Found]:
    """A medicine whose class has no term finds the terms for medication in general."""
    meaning = meaning_of_search(typed)
    found = terms.lookup.find(typed, axis_names, most, meaning=meaning)
    if not found and names_a_medicine(meaning):
        return terms.lookup.find("medication", axis_names, most)
    return found


def terms_named_in_search(typed: str) -> list[Term]:
    """Unlike `find_terms`, this makes no guess from a word's start or from one word of several."""
    accepted = catalogue().accepted
    found = []
    for text in (typed, meaning_of_search(typed)):
        found += accepted.lookup.with_every_word(text, accepted.axes)
    return [accepted.term(match.axis, match.term.code) for match in found]
