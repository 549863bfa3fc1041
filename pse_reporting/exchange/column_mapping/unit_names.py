"""What a unit's name in a file means here. A name belongs to its site, and a like name is another place."""

import re
from collections import abc
from dataclasses import dataclass
from difflib import get_close_matches

from ontology.text import fold
from pse_reporting.accounts.models import Unit
from pse_reporting.exchange.column_mapping.mapping import PATH
from pse_reporting.exchange.column_mapping.places import name_key

_GENERAL_WORDS = {"the", "ward", "unit", "department", "dept"}
_LETTERS_OR_DIGITS = re.compile(r"[^\W\d_]+|\d+")
_LIKENESS = 0.8
_MOST_ALIKE = 3


@dataclass(frozen=True)
class UnitMeaning:
    text: str | None = None  # None if the mapping has none that may be used.
    is_at_another_site: bool = False


def meaning_of_unit(meanings: abc.Mapping[str, str], site: str, unit: str) -> UnitMeaning:
    """What a mapping's folded meanings say of a row's unit. `site` is "" unless the row states one."""
    at_its_site = meanings.get(fold(f"{site}{PATH}{unit}")) if site else None
    if at_its_site is not None:
        return UnitMeaning(at_its_site)
    anywhere = meanings.get(fold(unit))
    if anywhere is None:
        return UnitMeaning()
    meant_site, _path, _unit = anywhere.rpartition(PATH)
    if site and meant_site and name_key(meant_site) != name_key(site):
        return UnitMeaning(is_at_another_site=True)
    return UnitMeaning(anywhere)


def path_of(unit: Unit) -> str:
    return f"{unit.site}{PATH}{unit}"


def at_site(units: list[Unit], site: str) -> list[Unit]:
    """Those at the site, or all if it is ""."""
    return [unit for unit in units if not site or name_key(unit.site.name) == name_key(site)]


def named(units: list[Unit], name: str) -> list[Unit]:
    key = name_key(name)
    return [unit for unit in units if name_key(unit.name) == key]


def written_otherwise(units: list[Unit], name: str) -> list[Unit]:
    """Those with the same name but for punctuation or a word such as "ward", as "Alder" and "Alder ward"."""
    spelling = _spelling(name)
    short_spelling = _spelling(name, without=_GENERAL_WORDS)
    return [
        unit
        for unit in units
        if spelling == _spelling(unit.name, without=_GENERAL_WORDS)
        or _spelling(unit.name) in (spelling, short_spelling)
    ]


def alike(units: list[Unit], name: str) -> list[Unit]:
    """Those that a person may have meant. "PICU" is like "ICU", so software never chooses one."""
    folded = fold(name)
    names = {fold(unit.name) for unit in units}
    near = get_close_matches(folded, names, n=_MOST_ALIKE, cutoff=_LIKENESS)
    near += [other for other in names if other.startswith(f"{folded} ")]
    return [unit for unit in units if fold(unit.name) in near][:_MOST_ALIKE]


def _spelling(name: str, without: abc.Set[str] = frozenset()) -> str:
    """Letters run together, and numbers stay apart, so "I.C.U." is "ICU" but "1.1" is not "11"."""
    spelling = ""
    for piece in _LETTERS_OR_DIGITS.findall(fold(name)):
        if piece.isdigit():
            spelling += f"<{piece.lstrip('0')}>"
        elif piece not in without:
            spelling += piece
    return spelling or fold(name)
