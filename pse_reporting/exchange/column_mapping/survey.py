"""The distinct values of a file's categories, units and harms, each with a proposal of what it means here."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import islice

from ontology.text import fold
from pse_reporting.exchange.column_mapping.categories import Categories, Category
from pse_reporting.exchange.column_mapping.mapping import AXIS, PATH, Mapping
from pse_reporting.exchange.column_mapping.past_reports import CHOICES, choice_for
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.matching.text.related_terms import terms_like_text
from pse_reporting.taxonomy.catalogue import catalogue

ROWS_SURVEYED = 200_000
MOST_VALUES = 900


@dataclass(frozen=True)
class Value:
    role: str
    text: str
    rows: int
    meant: str
    is_guess: bool  # and so worth a look


def survey(reach: Reach, sheet: Sheet, mapping: Mapping) -> list[Value]:
    """Categories that become new terms need no choice, and are left out."""
    categories = {
        AXIS + axis: Categories(mapping, axis) for axis in mapping.axes() if axis not in mapping.growing
    }
    fields = {
        role: heading
        for heading, role in mapping.columns.items()
        if role in ("unit", "harm", "kind", "affected", "status")
    }
    counts: dict[str, Counter[Category]] = defaultdict(Counter)
    for row in islice(sheet.rows([]), ROWS_SURVEYED):
        if row.overlong_cells(mapping.headings_read()):
            continue  # the check will say where
        for role, each in categories.items():
            counts[role].update(category for _, category in each.in_row(row))
        for role, heading in fields.items():
            if text := row.value(heading):
                counts[role][text,] += 1
    units = {fold(unit.name): f"{unit.site}{PATH}{unit}" for unit in reach.units()}

    def propose(role: str, category: Category) -> tuple[str, bool]:
        text = PATH.join(category)
        if text in mapping.values.get(role, ()):
            return mapping.values[role][text], False
        if role in categories:
            return _term_for(categories[role], category)
        if role in CHOICES:
            return choice_for(role, text) or "", not choice_for(role, text)
        longer = [name for name in units if name.startswith(f"{fold(text)} ")]  # "Alder" for "Alder ward"
        near = longer if len(longer) == 1 else get_close_matches(fold(text), units, 1, 0.8)
        digits_agree = near and [c for c in near[0] if c.isdigit()] == [c for c in text if c.isdigit()]
        return (text, False) if fold(text) in units else (units[near[0]] if digits_agree else text, True)

    found = [
        (role, category, rows)
        for role, own in counts.items()
        for category, rows in own.most_common(MOST_VALUES // len(counts))
    ]
    return [
        Value(role, PATH.join(category), rows, *propose(role, category)) for role, category, rows in found
    ]


def _term_for(categories: Categories, category: Category) -> tuple[str, bool]:
    axis = categories.axis
    try:
        codes = categories.codes_of(category)
        return (PATH.join(category) if len(codes) > 1 else _name(categories, codes[0])), False
    except ValueError:
        named = [
            each.term.code
            for text in reversed(category)
            for each in catalogue().lookup.named(text, [axis.name])
        ]
        codes = named or [code for code, _ in terms_like_text(axis.name, " ".join(category), 1)]
        return (_name(categories, codes[0]) if codes else ""), True


def _name(categories: Categories, code: str) -> str:
    label = categories.axis.terms[code].label
    return label if len(categories.axis.named(label)) == 1 else code
