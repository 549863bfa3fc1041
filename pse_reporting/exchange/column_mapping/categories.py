"""Turning a file's categories into terms: by the mapping, by name, by crosswalk, or as new terms."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache

import ontology
from ontology.graph import MAX_LABEL_LENGTH
from ontology.tables import Problem, Row
from ontology.text import fold
from pse_reporting.exchange.column_mapping.mapping import AXIS, PATH, UNDER, Mapping
from pse_reporting.exchange.spreadsheets.term_cells import codes_between_commas, items_in, only_code
from pse_reporting.limits import NEW_TERMS_AN_IMPORT
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import codes_by_outside_name

Category = tuple[str, ...]  # A category alone, or with its sub-category.

_CATEGORIES_REMEMBERED = 100_000
_DIGITS_OF_A_NEW_CODE = 8


class Categories:
    """The columns that a mapping gives to one axis."""

    def __init__(self, mapping: Mapping, axis: str) -> None:
        role = AXIS + axis
        self.axis = catalogue().graph.get(axis) or ontology.Axis(axis, [])
        self.new_terms: dict[str, ontology.Term] = {}
        self.headings = mapping.headings_of(role)
        self.sub_heading = mapping.heading_of(UNDER + axis)  # It goes with the first of the headings.
        self._grows = axis in mapping.growing
        self._meanings = mapping.folded_meanings(role)
        self._codes_by_crosswalk = codes_by_outside_name(axis)
        self.codes_of = lru_cache(maxsize=_CATEGORIES_REMEMBERED)(self._codes_of)

    def in_row(self, row: Row) -> Iterator[tuple[str, Category]]:
        """Each category of the row, with the heading that it stands under."""
        first_heading = self.headings[0]
        sub_category = row.value(self.sub_heading)
        if sub_category and not row[first_heading]:
            yield self.sub_heading, (sub_category,)
        for heading in self.headings:
            if sub_category and heading == first_heading and row[heading]:
                yield heading, (row[heading], sub_category)
            else:
                for item in items_in(row, heading, self.axis):
                    yield heading, (item,)

    def codes_in(self, row: Row, problems: list[Problem]) -> list[str]:
        codes: list[str] = []
        for heading, category in self.in_row(row):
            try:
                codes += self.codes_of(category)
            except ValueError as error:
                problems.append(row.problem(heading, str(error)))
        return list(dict.fromkeys(codes))

    def is_translated(self, row: Row) -> bool:
        """Whether the mapping gives one of the row's categories another meaning."""
        if not self._meanings:
            return False
        return any(fold(PATH.join(category)) in self._meanings for _heading, category in self.in_row(row))

    def left_unset(self, row: Row) -> list[str]:
        """The headings of the row's categories that the mapping gives no term."""
        if not self._meanings:
            return []
        return [
            heading
            for heading, category in self.in_row(row)
            if self._meanings.get(fold(PATH.join(category))) == ""
        ]

    def _codes_of(self, category: Category) -> list[str]:
        text = PATH.join(category)
        meant = self._meanings.get(fold(text))
        if meant == "":
            return []
        if meant:
            return [only_code(self.axis.named(meant), meant)]
        if self._grows:
            return [self._find_or_add(category)]
        for name in reversed(category):
            found = self.axis.named(name)
            if found:
                return [only_code(found, name)]
            code = self._codes_by_crosswalk.get(fold(name))
            if code:
                return [code]
        return codes_between_commas(text, self.axis)

    def _find_or_add(self, category: Category) -> str:
        """A sub-category belongs to its category, so two that are called "Other" stay apart."""
        above = category[:-1]
        label = category[-1]
        parent = self._find_or_add(above) if above else None
        stored = self._stored_term(label, parent)
        if stored:
            return stored.code

        code = _code_for_new(category)
        if code in self.axis.terms:
            return code
        if len(label) > MAX_LABEL_LENGTH or len(self.new_terms) >= NEW_TERMS_AN_IMPORT:
            raise ValueError("This looks like free text and not a category. Keep the column as text.")
        parents = (parent,) if parent else ()
        self.new_terms.setdefault(code, ontology.Term(code, " ".join(label.split()), parents))
        return code

    def _stored_term(self, label: str, parent: str | None) -> ontology.Term | None:
        found = self.axis.named(label)
        if parent:
            found = [term for term in found if parent in term.parents]
        if len(found) != 1:
            return None
        (term,) = found
        # In a file of two levels, a category is not the same as a stored sub-category of that name.
        if self.sub_heading and not parent and term.parents:
            return None
        return term


def _code_for_new(category: Category) -> str:
    """It comes from the words, so that a later import gives the same category the same code."""
    digest = hashlib.sha256(fold(PATH.join(category)).encode()).hexdigest()
    return "C-" + digest[:_DIGITS_OF_A_NEW_CODE].upper()
