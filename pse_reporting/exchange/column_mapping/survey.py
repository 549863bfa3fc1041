"""The distinct values of a file's categories, units and harms, each with a proposal of what it means here."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import ontology
from ontology.text import fold
from pse_reporting.exchange.column_mapping import unit_names
from pse_reporting.exchange.column_mapping.categories import Categories, Category
from pse_reporting.exchange.column_mapping.choices import CHOICES, choice_for, choices_of
from pse_reporting.exchange.column_mapping.harm_grades import likely_grade
from pse_reporting.exchange.column_mapping.mapping import AXIS, PATH, Mapping
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.matching.text.related_terms import terms_like_text
from pse_reporting.taxonomy.catalogue import catalogue

_ROWS_SURVEYED = 200_000
_MOST_VALUES = 900
_MOST_MEANINGS_OFFERED = 3_000
_FIELDS_SURVEYED = (
    "unit",
    "harm",
    "kind",
    "affected",
    "psychological_harm",
    "person_age_band",
    "person_sex",
    "status",
    "actual_severity",
    "potential_severity",
    "likelihood",
)


@dataclass(frozen=True)
class Value:
    number: int  # Its place among the values of every role.
    text: str
    rows: int
    meant: str
    is_guess: bool  # A guess is worth a person's look, and stays one when it is remembered.
    site: str = ""  # Of a unit whose rows state it.
    alike: tuple[str, ...] = ()  # What else it might mean, which only a person may choose.

    @property
    def key(self) -> str:
        """Its text in a mapping."""
        return f"{self.site}{PATH}{self.text}" if self.site else self.text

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
        return self.role.removeprefix(AXIS) if self.role.startswith(AXIS) else self.role.replace("_", " ")


class _Proposal(NamedTuple):
    meant: str
    is_guess: bool
    alike: tuple[str, ...] = ()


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
            site, text = category if role == "unit" else ("", PATH.join(category))
            values.append(Value(number, text, rows, proposal.meant, proposal.is_guess, site, proposal.alike))
            number += 1
        if values:
            groups.append(ValueGroup(role, values, surveyor.meanings(role)[:_MOST_MEANINGS_OFFERED]))
    return groups


class _Surveyor:
    def __init__(self, reach: Reach, mapping: Mapping) -> None:
        self._mapping = mapping
        fixed_axes = [axis for axis in mapping.axes() if axis not in mapping.growing]
        self._categories = {AXIS + axis: Categories(mapping, axis) for axis in fixed_axes}
        self._units = list(reach.units())
        self._chosen_before = {role: mapping.folded_meanings(role) for role in mapping.values}

    def count_values(self, sheet: Sheet) -> dict[str, Counter[Category]]:
        """By role. A unit is counted with its site, and another field's value as a category of one level."""
        columns = self._mapping.columns
        field_headings = {role: heading for heading, role in columns.items() if role in _FIELDS_SURVEYED}
        site_heading = self._mapping.heading_of("site")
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
                    site = row.value(site_heading) if site_heading else ""
                    counts[role][(site, text) if role == "unit" else (text,)] += 1
        return {role: _under_one_spelling(rows_by_value) for role, rows_by_value in counts.items()}

    def meanings(self, role: str) -> list[str]:
        if role in self._categories:
            terms = self._categories[role].axis.terms.values()
            return [term.label for term in terms if not term.retired]
        if role in CHOICES:
            return choices_of(role)
        return [unit_names.path_of(unit) for unit in self._units]

    def propose(self, role: str, category: Category) -> _Proposal:
        chosen_before = self._chosen_before.get(role, {})
        if role == "unit":
            site, name = category
            remembered = unit_names.meaning_of_unit(chosen_before, site, name).text
        else:
            remembered = chosen_before.get(fold(PATH.join(category)))
        if role == "harm" and remembered == "":  # Release 0.1.0 saved a blank for "Catastrophic", unasked.
            remembered = likely_grade(PATH.join(category))
        # A mapping holds only what the import would not come to by itself, and nobody may have looked at it.
        if remembered is not None:
            return _Proposal(remembered, is_guess=True)
        if role in self._categories:
            return _propose_term(self._categories[role], category)
        if role in CHOICES:
            return _propose_choice(role, PATH.join(category))
        return self._propose_unit(*category)

    def _propose_unit(self, stated_site: str, text: str) -> _Proposal:
        site, _path, name = text.rpartition(PATH)
        units = unit_names.at_site(self._units, site or stated_site)
        same = unit_names.named(units, name)
        if len(same) == 1:
            return _Proposal(text, is_guess=False)
        same = same or unit_names.written_otherwise(units, name)
        if len(same) == 1:
            return _Proposal(unit_names.path_of(same[0]), is_guess=True)
        alike = same or unit_names.alike(units, name)
        return _Proposal(text, is_guess=True, alike=tuple(map(unit_names.path_of, alike)))


def _under_one_spelling(rows_by_value: Counter[Category]) -> Counter[Category]:
    """A mapping does not tell "Bruise" from "BRUISE", so they must not be given two meanings."""
    commonest_spellings: dict[Category, Category] = {}
    merged: Counter[Category] = Counter()
    for category, rows in rows_by_value.most_common():
        spelling = commonest_spellings.setdefault(tuple(map(fold, category)), category)
        merged[spelling] += rows
    return merged


def _propose_choice(role: str, text: str) -> _Proposal:
    choice = choice_for(role, text)
    if choice:
        return _Proposal(choice, is_guess=False)
    return _Proposal(likely_grade(text) if role == "harm" else "", is_guess=True)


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
