"""Parsing a row's cells by the names of their fields, with a problem noted for each that is wrong."""

from collections.abc import Callable, Iterable, Iterator
from datetime import time
from functools import lru_cache, partial
from typing import TypeVar

from ontology.tables import MAX_CELL_LENGTH, Problem, Row
from ontology.text import fold, squash
from pse_reporting.accounts.models import Installation, today
from pse_reporting.events.models import EARLIEST_DAY
from pse_reporting.exchange.column_mapping.choices import HARM_FIELDS, choice_for, choices_of
from pse_reporting.exchange.column_mapping.harm_grades import mentioned_grades
from pse_reporting.exchange.column_mapping.mapping import Mapping
from pse_reporting.exchange.column_mapping.unit_names import UnitMeaning, meaning_of_unit
from pse_reporting.exchange.spreadsheets.dates import (
    LONGEST_DATE,
    DateOrder,
    Moment,
    has_times_as_numbers,
    order_of,
    parse_clock,
    parse_moment,
)
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.exchange.spreadsheets.term_cells import LONGEST_VALUE_SHOWN
from pse_reporting.limits import NAME_LENGTH

Parsed = TypeVar("Parsed")

_DATE_FIELDS = ("occurred_on", "filed_on", "closed_on")
_DATES_REMEMBERED = 50_000
_LONGEST_REASON = 500
# These fields hold less than a cell may.
_LONGEST = {
    "id": NAME_LENGTH,
    "duplicate_of": NAME_LENGTH,
    "patient_reference": NAME_LENGTH,
    "reporter": NAME_LENGTH,
    "set_aside": _LONGEST_REASON,
    "legal_hold": _LONGEST_REASON,
    "occurred_on": LONGEST_DATE,
    "occurred_at": LONGEST_DATE,
    "filed_on": LONGEST_DATE,
    "closed_on": LONGEST_DATE,
}


class Cells:
    """A field that no column is mapped to is empty in every row."""

    def __init__(self, sheet: Sheet, mapping: Mapping, problems: list[Problem]) -> None:
        self.headings = {role: heading for heading, role in mapping.columns.items()}
        sheet.id_headings = mapping.headings_of_ids()
        sheet.key_heading = mapping.heading_of("id")
        self._problems = problems
        self._meanings = {role: mapping.folded_meanings(role) for role in mapping.values}
        self._longest = {
            heading: _LONGEST.get(mapping.columns[heading], MAX_CELL_LENGTH)
            for heading in mapping.headings_read()
        }
        self._zone = Installation.current().zone
        self._today = today()
        self._date_order: DateOrder | None
        if mapping.date_order:
            self._date_order = DateOrder(mapping.date_order)
        else:
            self._date_order = order_of(self._written(sheet, _DATE_FIELDS), self._today)
        self._has_times_as_numbers = has_times_as_numbers(self._written(sheet, ["occurred_at"]))
        self._remembered_moment = lru_cache(maxsize=_DATES_REMEMBERED)(self._parse_moment)

    def overlong(self, row: Row) -> list[Problem]:
        problems: list[Problem] = []
        for heading, limit in self._longest.items():
            if len(row[heading]) > limit:
                problems += row.overlong_cells([heading], limit)
        return problems

    def note_problem(self, row: Row, field: str, message: str) -> None:
        self._problems.append(row.problem(self.headings.get(field, field), message))

    def text(self, row: Row, field: str) -> str:
        """The cell as it is written."""
        return row[self.headings[field]] if field in self.headings else ""

    def value(self, row: Row, field: str) -> str:
        """The cell, unless it says "N/A" or the like."""
        return row.value(self.headings[field]) if field in self.headings else ""

    def items(self, row: Row, field: str) -> tuple[str, ...]:
        return row.list(self.headings[field]) if field in self.headings else ()

    def meaning(self, field: str, text: str) -> str:
        """What the mapping says that the text means, or else the text."""
        if field not in self._meanings:
            return text
        return self._meanings[field].get(fold(text), text)

    def unit_meaning(self, row: Row) -> UnitMeaning:
        unit = self.value(row, "unit")
        if not unit or "unit" not in self._meanings:
            return UnitMeaning()
        return meaning_of_unit(self._meanings["unit"], self.value(row, "site"), unit)

    def is_translated(self, row: Row, field: str) -> bool:
        return field in self._meanings and fold(self.text(row, field)) in self._meanings[field]

    def parsed(self, row: Row, field: str, parse: Callable[[str], Parsed]) -> Parsed | None:
        """None for an empty cell, and for one at which `parse` raises ValueError."""
        text = self.value(row, field)
        if not text:
            return None
        try:
            return parse(text)
        except ValueError as error:
            self.note_problem(row, field, str(error))
            return None

    def choice(self, row: Row, field: str) -> str:
        return self.parsed(row, field, partial(self._parse_choice, field)) or ""

    def says_yes(self, row: Row, field: str) -> bool:
        return self.choice(row, field) == "yes"

    def moment(self, row: Row, field: str) -> Moment | None:
        return self.parsed(row, field, self._remembered_moment)

    def clock(self, row: Row, field: str) -> time | None:
        return self.parsed(row, field, partial(parse_clock, among_numbers=self._has_times_as_numbers))

    def _written(self, sheet: Sheet, fields: Iterable[str]) -> Iterator[str]:
        headings = [self.headings[field] for field in fields if field in self.headings]
        if not headings:
            return
        for row in sheet.rows(problems=[]):
            for heading in headings:
                yield row[heading]

    def _parse_choice(self, field: str, text: str) -> str:
        meant = self.meaning(field, text)
        if not meant:
            return ""
        choice = choice_for(field, meant)
        if choice:
            return choice
        if field in HARM_FIELDS and len(mentioned_grades(meant)) > 1:
            fault = "names more than one grade. Say which it means"
        else:
            fault = f"is not one of: {', '.join(choices_of(field))}"
        raise ValueError(f"“{meant[:LONGEST_VALUE_SHOWN]}” {fault}.")

    def _parse_moment(self, text: str) -> Moment | None:
        if squash(text) in ("unknown", "notknown"):
            return None
        moment = parse_moment(text, self._date_order, self._zone, self._today)
        if not EARLIEST_DAY <= moment.day <= self._today:
            raise ValueError(
                f"“{text}” reads as {moment.day}, which is not between {EARLIEST_DAY.year} and today."
            )
        return moment
