"""Identifiers, as this hospital's words decide them."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from narrative.entities import EntityFinder
from narrative.gazetteer import Gazetteer
from narrative.identifiers import Identifier, IdentifierKind, find_identifiers
from pse_reporting.accounts.models import Site, Unit
from pse_reporting.matching.text.loaded_models import finder, term_names
from pse_reporting.taxonomy.dictionary import dictionary
from pse_reporting.taxonomy.models import Term


def identifier_finder() -> Callable[[str], list[Identifier]]:
    """Drugs, devices, conditions and the names of terms are left alone."""
    known, terms = finder(), term_names()
    return partial(
        find_identifiers,
        is_clinical=lambda word: known.is_clinical(word) or any(terms.find(word)),
        places=_local_names(terms),
    )


def _local_names(terms: Gazetteer[Term]) -> set[str]:
    """Staff say "Alder" for Alder ward."""
    pattern = re.compile(r"(\w+)(?: \w+)? (?:ward|hospital|general|house|wing|suite)", re.IGNORECASE)
    found = (
        pattern.fullmatch(name)
        for model in (Unit, Site)
        for name in model.objects.values_list("name", flat=True)
    )
    return {each[1].lower() for each in found if each and not any(terms.find(each[1]))}


def giveaways_in(text: str) -> list[Identifier]:
    """What could point to the writer. It uses nothing learned from reports, since anyone may ask."""
    found = find_identifiers(text, _untaught(dictionary()).is_clinical, own=True)
    return [
        each
        for each in found
        if each.kind
        in (IdentifierKind.SELF, IdentifierKind.NAME, IdentifierKind.CONTACT, IdentifierKind.NUMBER)
    ]


_untaught = lru_cache(maxsize=1)(EntityFinder)
