"""Turning a file's categories into terms: by the mapping, by name, by crosswalk, or as new terms."""

import hashlib
from collections.abc import Iterator
from functools import lru_cache

import ontology
from ontology.graph import MAX_LABEL_LENGTH
from ontology.tables import Problem, Row
from ontology.text import fold
from pse_reporting.exchange.column_mapping.mapping import AXIS, PATH, UNDER, Mapping
from pse_reporting.limits import NEW_TERMS_AN_IMPORT
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import codes_by_outside_name

Category = tuple[str, ...]  # alone, or with its sub-category


class Categories:
    def __init__(self, mapping: Mapping, axis: str) -> None:
        self.axis = catalogue().graph.get(axis) or ontology.Axis(axis, [])
        self.new_terms: dict[str, ontology.Term] = {}
        self.headings = [heading for heading, role in mapping.columns.items() if role == AXIS + axis]
        self.sub_heading = mapping.heading_of(UNDER + axis)
        self._grows = axis in mapping.growing
        self._mapped = {fold(text): meant for text, meant in mapping.values.get(AXIS + axis, {}).items()}
        self._outside = codes_by_outside_name(axis)
        self.codes_of = lru_cache(maxsize=100_000)(self._codes_of)

    def in_row(self, row: Row) -> Iterator[tuple[str, Category]]:
        if row.value(self.sub_heading) and not row[self.headings[0]]:
            yield self.sub_heading, (row[self.sub_heading],)
        for heading in self.headings:
            if row[heading] and (sub := row.value(self.sub_heading)) and heading == self.headings[0]:
                yield heading, (row[heading], sub)
            elif row[heading] and self.axis.named(row[heading]):  # a label can hold ";" or be "N/A"
                yield heading, (row[heading],)
            elif row.value(heading):
                yield from ((heading, (item,)) for item in row.list(heading))

    def read(self, row: Row, problems: list[Problem]) -> list[str]:
        codes: list[str] = []
        for heading, category in self.in_row(row):
            try:
                codes += self.codes_of(category)
            except ValueError as error:
                problems.append(row.problem(heading, str(error)))
        return list(dict.fromkeys(codes))

    def is_remapped(self, row: Row) -> bool:
        """Whether the file's own words would otherwise be lost."""
        return bool(self._mapped) and any(
            fold(PATH.join(category)) in self._mapped for _, category in self.in_row(row)
        )

    def _codes_of(self, category: Category) -> list[str]:
        text = PATH.join(category)
        if (meant := self._mapped.get(fold(text))) is not None:
            return [self._only(self.axis.named(meant), meant)] if meant else []
        if self._grows:
            return [self._grow(category)]
        for name in reversed(category):
            if found := self.axis.named(name):
                return [self._only(found, name)]
            if code := self._outside.get(fold(name)):
                return [code]
        parts = [self.axis.named(part.strip()) for part in text.split(",")]
        return (
            [found[0].code for found in parts]
            if all(len(found) == 1 for found in parts)
            else [self._only([], text)]
        )

    @staticmethod
    def _only(found: list[ontology.Term], text: str) -> str:
        if len(found) != 1:
            message = "names several terms. Give the code" if found else "is not a code or label on this axis"
            raise ValueError(f"“{text[:100]}” {message}.")
        return found[0].code

    def _grow(self, category: Category) -> str:
        """A sub-category belongs to its category, so two called "Other" stay apart."""
        *above, label = category
        parents = (self._grow(tuple(above)),) if above else ()
        known = [term for term in self.axis.named(label) if not parents or parents[0] in term.parents]
        if len(known) == 1 and (parents or not self.sub_heading or not known[0].parents):
            return known[0].code
        code = "C-" + hashlib.sha256(fold(PATH.join(category)).encode()).hexdigest()[:8].upper()
        if code not in self.axis.terms:
            if len(label) > MAX_LABEL_LENGTH or len(self.new_terms) >= NEW_TERMS_AN_IMPORT:
                raise ValueError("This looks like free text and not a category. Keep the column as text.")
            self.new_terms.setdefault(code, ontology.Term(code, " ".join(label.split()), parents))
        return code
