"""Identifiers, as this hospital's words decide them."""

from functools import lru_cache

from narrative.entities import EntityFinder
from narrative.identifiers import Identifier, IdentifierKind, find_identifiers
from pse_reporting.matching.finding import finder
from pse_reporting.matching.language import term_names
from pse_reporting.taxonomy.dictionary import dictionary


def identifiers_in(text: str) -> list[Identifier]:
    """Drugs, devices, conditions and the names of terms are left alone."""
    known, terms = finder(), term_names()
    return find_identifiers(text, lambda word: known.is_clinical(word) or any(terms.find(word)))


def giveaways_in(text: str) -> list[Identifier]:
    """What could point to the writer. It uses nothing learned from reports, since anyone may ask."""
    found = find_identifiers(text, _untaught(dictionary()).is_clinical, own=True)
    return [
        each
        for each in found
        if each.kind in (IdentifierKind.SELF, IdentifierKind.NAME, IdentifierKind.CONTACT)
    ]


_untaught = lru_cache(maxsize=1)(EntityFinder)
