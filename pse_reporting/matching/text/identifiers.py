"""Finding the words that could identify someone, with this hospital's vocabulary and place names."""

import re
from collections.abc import Callable
from functools import lru_cache, partial

from narrative.dictionary import Dictionary
from narrative.entities import EntityFinder
from narrative.gazetteer import Gazetteer
from narrative.identifiers import Identifier, IdentifierKind, find_identifiers
from pse_reporting.accounts.models import Site, Unit
from pse_reporting.matching.text import loaded_models
from pse_reporting.taxonomy.dictionary import dictionary
from pse_reporting.taxonomy.models import Term

_PLACE_NAME = re.compile(r"(?P<short>\w+)(?: \w+)? (?:ward|hospital|general|house|wing|suite)", re.IGNORECASE)
_KINDS_THAT_GIVE_AWAY = (
    IdentifierKind.SELF,
    IdentifierKind.NAME,
    IdentifierKind.CONTACT,
    IdentifierKind.NUMBER,
)


def identifier_finder() -> Callable[[str], list[Identifier]]:
    """A function that lists a text's identifiers. It leaves drugs, devices, conditions and terms alone."""
    finder = loaded_models.finder()
    term_names = loaded_models.term_names()

    def is_clinical(word: str) -> bool:
        return finder.is_clinical(word) or any(term_names.find(word))

    return partial(find_identifiers, is_clinical=is_clinical, places=_short_place_names(term_names))


def _short_place_names(term_names: Gazetteer[Term]) -> set[str]:
    """What staff call the units and sites, such as "alder" for Alder ward."""
    unit_names = Unit.objects.values_list("name", flat=True)
    site_names = Site.objects.values_list("name", flat=True)
    short_names = set()
    for name in [*unit_names, *site_names]:
        place = _PLACE_NAME.fullmatch(name)
        if place and not any(term_names.find(place["short"])):
            short_names.add(place["short"].lower())
    return short_names


def giveaways_in(text: str) -> list[Identifier]:
    """What could point to the writer. It uses nothing learned from reports, since anyone may ask."""
    finder = untaught_finder(dictionary())
    identifiers = find_identifiers(text, finder.is_clinical, own=True)
    return [identifier for identifier in identifiers if identifier.kind in _KINDS_THAT_GIVE_AWAY]


@lru_cache(maxsize=1)
def untaught_finder(words: Dictionary) -> EntityFinder:
    return EntityFinder(words)
