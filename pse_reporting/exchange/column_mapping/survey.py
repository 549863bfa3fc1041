"""The distinct values of a file's categories, units and harms, each with a proposal of what it means here."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice
from typing import NamedTuple

import ontology
from ontology.text import fold
from pse_reporting.exchange.column_mapping.categories import Categories, Category
from pse_reporting.exchange.column_mapping.choices import CHOICES, choice_for, choices_of
from pse_reporting.exchange.column_mapping.mapping import AXIS, PATH, Mapping
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.matching.text.related_terms import terms_like_text
from pse_reporting.taxonomy.catalogue import catalogue

_ROWS_SURVEYED = 200_000
_MOST_VALUES = 900
_MOST_MEANINGS_OFFERED = 3_000
_FIELDS_SURVEYED = ("unit", "harm", "kind", "affected", "status")
_LIKENESS_OF_A_UNIT = 0.8


@dataclass(frozen=True)
class Value:
    number: int  # Its place among the values of every role.
    text: str
    rows: int
    meant: str
    is_guess: bool  # A guess is worth a person's look.

    def must_be_saved(self, chosen: str) -> bool:
        """Whether the import needs to be told of this meaning, because it would not come to it by itself."""
        return chosen != self.meant or (self.is_guess and chosen != self.text)


@dataclass(frozen=True)
class ValueGroup:
    """The values of one field or axis, the commonest first."""

    role: str
    values: list[Value]
    meanings: list[str]  # What any of them could mean here.

    @property
    def name(self) -> str:
        return self.role.removeprefix(AXIS)


class _Proposal(NamedTuple):
    meant: str
    is_guess: bool


def survey(reach: Reach, sheet: Sheet, mapping: Mapping) -> list[ValueGroup]:
    """Categories that become new terms need no choice, and are left out."""
    surveyor = _Surveyor(reach, mapping)
    counts = surveyor.count_values(sheet)
    groups = []
    number = 0
    for role, rows_by_value in counts.items():
        values = []
        for category, rows in rows_by_value.most_common(_MOST_VALUES // len(counts)):
            proposal = surveyor.propose(role, category)
            values.append(Value(number, PATH.join(category), rows, proposal.meant, proposal.is_guess))
            number += 1
        if values:
            groups.append(ValueGroup(role, values, surveyor.meanings(role)[:_MOST_MEANINGS_OFFERED]))
    return groups


class _Surveyor:
    def __init__(self, reach: Reach, mapping: Mapping) -> None:
        self._mapping = mapping
        fixed_axes = [axis for axis in mapping.axes() if axis not in mapping.growing]
        self._categories = {AXIS + axis: Categories(mapping, axis) for axis in fixed_axes}
        self._unit_paths = []
        self._unit_paths_by_name = {}
        for unit in reach.units():
            path = f"{unit.site}{PATH}{unit}"
            self._unit_paths.append(path)
            self._unit_paths_by_name[fold(unit.name)] = path

    def count_values(self, sheet: Sheet) -> dict[str, Counter[Category]]:
        """By role. A field's value is counted as a category of one level."""
        columns = self._mapping.columns
        field_headings = {role: heading for heading, role in columns.items() if role in _FIELDS_SURVEYED}
        headings_read = self._mapping.headings_read()
        counts: dict[str, Counter[Category]] = defaultdict(Counter)
        for row in islice(sheet.rows(problems=[]), _ROWS_SURVEYED):
            if row.overlong_cells(headings_read):
                continue  # The check will say where it is.
            for role, categories in self._categories.items():
                counts[role].update(category for _heading, category in categories.in_row(row))
            for role, heading in field_headings.items():
                text = row.value(heading)
                if text:
                    counts[role][(text,)] += 1
        return counts

    def meanings(self, role: str) -> list[str]:
        if role in self._categories:
            terms = self._categories[role].axis.terms.values()
            return [term.label for term in terms if not term.retired]
        if role in CHOICES:
            return choices_of(role)
        return self._unit_paths

    def propose(self, role: str, category: Category) -> _Proposal:
        text = PATH.join(category)
        chosen_before = self._mapping.values.get(role, {})
        if text in chosen_before:
            return _Proposal(chosen_before[text], is_guess=False)
        if role in self._categories:
            return _propose_term(self._categories[role], category)
        if role in CHOICES:
            choice = choice_for(role, text)
            return _Proposal(choice or "", is_guess=not choice)
        return self._propose_unit(text)

    def _propose_unit(self, text: str) -> _Proposal:
        paths = self._unit_paths_by_name
        folded = fold(text)
        if folded in paths:
            return _Proposal(text, is_guess=False)
        # "Alder" may be short for "Alder ward".
        near = [name for name in paths if name.startswith(f"{folded} ")]
        if len(near) != 1:
            near = get_close_matches(folded, paths, n=1, cutoff=_LIKENESS_OF_A_UNIT)
        # "Ward 1" is spelt much like "Ward 7", and is another place.
        if near and _digits(near[0]) == _digits(text):
            return _Proposal(paths[near[0]], is_guess=True)
        return _Proposal(text, is_guess=True)


def _propose_term(categories: Categories, category: Category) -> _Proposal:
    try:
        codes = categories.codes_of(category)
    except ValueError:
        return _Proposal(_guess_term(categories.axis, category), is_guess=True)
    if len(codes) > 1:
        return _Proposal(PATH.join(category), is_guess=False)
    if not codes:
        return _Proposal("", is_guess=False)
    return _Proposal(_unambiguous_name(categories.axis, codes[0]), is_guess=False)


def _guess_term(axis: ontology.Axis, category: Category) -> str:
    """A term that has the words as a synonym, or else the one whose meaning is nearest."""
    lookup = catalogue().lookup
    for text in reversed(category):
        named = lookup.named(text, [axis.name])
        if named:
            return _unambiguous_name(axis, named[0].term.code)
    nearest = terms_like_text(axis.name, " ".join(category), 1)
    if not nearest:
        return ""
    code, _likeness = nearest[0]
    return _unambiguous_name(axis, code)


def _unambiguous_name(axis: ontology.Axis, code: str) -> str:
    label = axis.terms[code].label
    return label if len(axis.named(label)) == 1 else code


def _digits(text: str) -> list[str]:
    return [character for character in text if character.isdigit()]
