"""Looking terms up by their words, their axis or their code."""

from collections.abc import Collection

from pse_reporting.taxonomy.catalogue import Catalogue, catalogue, draft_catalogue
from pse_reporting.taxonomy.models import Term
from pse_reporting.taxonomy.search_words import meaning_of_search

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
    matches = terms.lookup.find(words, axis_names, most, meaning=meaning_of_search(words))
    return [terms.term(match.axis, match.term.code) for match in matches]
