"""Reading a sheet's rows as past reports, by a mapping. Nothing here writes."""

import hashlib
import re
from collections import Counter, abc
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, TypeVar

from django.db.models import TextChoices

from ontology import Tags
from ontology.tables import Problem, Row, TableError
from ontology.text import fold, squash
from pse_reporting.accounts.models import Installation, today
from pse_reporting.events.models import EARLIEST_DAY, Affected, Harm, Kind, Likelihood, Severity, Status
from pse_reporting.exchange.categories import Categories
from pse_reporting.exchange.dates import DateOrder, Moment, order_of, read_clock, read_moment
from pse_reporting.exchange.mapping import KEEP, PATH, Mapping
from pse_reporting.exchange.places import Place, Places
from pse_reporting.exchange.sheets import Sheet
from pse_reporting.limits import IMPORT_PROBLEMS, IMPORT_ROWS, NAME_LENGTH, TERMS_AN_EVENT, TEXT_LENGTH
from pse_reporting.taxonomy.models import Question

T = TypeVar("T")

_TEXTS = dict.fromkeys(
    ("narrative", "immediate_action", "prevention", "later_actions", "lesson"), TEXT_LENGTH
)
_TEXTS["patient_reference"] = NAME_LENGTH
_FOOTER = re.compile(r"(grand )?totals?( \w+)?[:\s]*[\d,.]*", re.IGNORECASE)
_YES_NO = dict.fromkeys(("yes", "y", "true", "1"), "yes") | dict.fromkeys(("no", "n", "false", "0"), "no")


def _spellings(choices: type[TextChoices], **more: str) -> dict[str, str]:
    return {squash(str(text)): value for value, label in choices.choices for text in (value, label)} | more


CHOICES = {
    "kind": _spellings(Kind),
    "affected": _spellings(Affected, none="nobody", noone="nobody"),
    "harm": _spellings(Harm, low="mild", lowharm="mild", minor="mild", fatal="death", notknown="unknown"),
    "status": _spellings(Status, open="new", finallyapproved="closed"),
    "actual_severity": _spellings(Severity),
    "potential_severity": _spellings(Severity),
    "likelihood": _spellings(Likelihood),
    "approximate": _YES_NO,
    "officers_only": _YES_NO,
}
_OF_THE_EVENT = ("status", "actual_severity", "potential_severity", "likelihood")


def choice_for(name: str, text: str) -> str | None:
    """Also from Datix's "Low (Minimal harm: …)"."""
    return CHOICES[name].get(squash(text)) or CHOICES[name].get(squash(text.split("(")[0].split(" - ")[0]))


@dataclass(frozen=True)
class PastReport:
    row: Row
    reference: str
    place: Place | None
    fields: abc.Mapping[str, Any]  # of `Report`
    tags: Tags
    handling: abc.Mapping[str, Any] = field(default_factory=dict)  # of `Event`
    reporter: str = ""
    duplicate_of: str = ""
    answers: abc.Mapping[Question, str] = field(default_factory=dict)


class PastReports:
    """Each pass reads the sheet again, so that memory does not grow with the file."""

    def __init__(self, sheet: Sheet, mapping: Mapping) -> None:
        self.problems: list[Problem] = []
        self.categories = [Categories(mapping, axis) for axis in mapping.axes()]
        self._sheet, self._mapping = sheet, mapping
        self._heading = {role: heading for heading, role in mapping.columns.items()}
        kept = [heading for heading, role in mapping.columns.items() if role == KEEP]
        self._questions = {str(q): q for q in Question.objects.select_related("term") if str(q) in kept}
        self.kept = [heading for heading in kept if heading not in self._questions]
        self._meant = {
            role: {fold(text): meant for text, meant in own.items()} for role, own in mapping.values.items()
        }
        self._places, self._zone, self._today = Places(), Installation.current().zone, today()
        dates = [self._heading[name] for name in ("occurred_on", "filed_on") if name in self._heading]
        column = (row[heading] for row in sheet.rows([]) for heading in dates) if dates else ()
        self._order = DateOrder(mapping.date_order) if mapping.date_order else order_of(column, self._today)
        self._moment = lru_cache(maxsize=50_000)(self._read_moment)

    def __iter__(self) -> Iterator[PastReport]:
        self.problems.clear()
        first_with_id: dict[str, tuple[int, int]] = {}
        alike: Counter[str] = Counter()
        above = ""
        for row in self._sheet.rows(self.problems):
            filled = [heading for heading, cell in row.cells.items() if cell]
            if (
                len(filled) <= 2
                and filled
                and _FOOTER.fullmatch(" ".join(row[heading] for heading in filled))
            ):
                continue
            if above and filled == [self._heading["narrative"]]:
                # Pasted text spills into the next row. As a linked report it counts once, and
                # can be unlinked.
                yield replace(self._read(row, _made_up_id(row, alike)), duplicate_of=above)
                continue
            reference = self._text(row, "id") if "id" in self._heading else _made_up_id(row, alike)
            above = reference if len(filled) > 2 and "id" in self._heading else ""
            content = hash(tuple(row.cells.values()))
            if reference not in first_with_id or not reference:
                first_with_id[reference] = row.number, content
                yield self._read(row, reference)
            elif first_with_id[reference][1] != content:
                self._problem(row, "id", f"“{reference}” is also in row {first_with_id[reference][0]}.")
            if len(first_with_id) > IMPORT_ROWS:
                self.problems.append(
                    Problem(None, "", f"The file has more than {IMPORT_ROWS:,} rows. Split it.")
                )
            if len(self.problems) >= IMPORT_PROBLEMS or len(first_with_id) > IMPORT_ROWS:
                raise TableError(self.problems)

    def _read(self, row: Row, reference: str) -> PastReport:
        tags = {each.axis.name: codes for each in self.categories if (codes := each.read(row, self.problems))}
        fields: dict[str, Any] = {name: self._text(row, name) for name in _TEXTS}
        if not 0 < len(reference) <= NAME_LENGTH:
            self._problem(row, "id", f"Give an id of 1 to {NAME_LENGTH} characters.")
        if not fields["narrative"] and not tags:
            self._problem(row, "narrative", "Say what happened, or give terms.")
        if sum(map(len, tags.values())) > TERMS_AN_EVENT:
            self._problem(row, "", f"A row can have at most {TERMS_AN_EVENT} terms.")
        for name, limit in _TEXTS.items():
            if len(fields[name]) > limit:
                self._problem(row, name, f"Shorten this to {limit:,} characters.")

        # Where a value is translated, the file's own words are kept too.
        kept = self.kept + [
            h for each in self.categories if each.is_remapped(row) for h in (*each.headings, each.sub_heading)
        ]
        kept += [
            self._heading[name]
            for name in ("harm", "unit")
            if fold(self._text(row, name)) in self._meant.get(name, ())
        ]
        chosen = {name: self._choice(row, name) for name in CHOICES}
        handling = {name: chosen.pop(name) for name in _OF_THE_EVENT} | {
            "set_aside": self._text(row, "set_aside")[:500]
        }
        occurred, filed = (
            self._cell(row, "occurred_on", self._moment),
            self._cell(row, "filed_on", self._moment),
        )
        clock = None if self._mapping.dates_only or not occurred else occurred.clock
        fields |= chosen | {
            "occurred_on": occurred and occurred.day,
            "occurred_at": self._cell(row, "occurred_at", read_clock) or clock,
            "approximate": chosen["approximate"] == "yes" or bool(occurred and occurred.approximate),
            "filed_on": filed and filed.day,
            "officers_only": chosen["officers_only"] == "yes",
            "other_columns": {heading: row[heading] for heading in kept if row[heading]},
        }
        return PastReport(
            row,
            reference,
            self._cell(row, "unit", lambda unit: self._place(row, unit)),
            fields,
            tags,
            handling,
            (self._cell(row, "reporter", str) or "")[:NAME_LENGTH],
            self._text(row, "duplicate_of"),
            {question: row[heading] for heading, question in self._questions.items() if row[heading]},
        )

    def _text(self, row: Row, name: str) -> str:
        return row[self._heading[name]] if name in self._heading else ""

    def _problem(self, row: Row, name: str, message: str) -> None:
        self.problems.append(row.problem(self._heading.get(name, name), message))

    def _cell(self, row: Row, name: str, read: Callable[[str], T]) -> T | None:
        try:
            return read(text) if name in self._heading and (text := row.value(self._heading[name])) else None
        except ValueError as error:
            self._problem(row, name, str(error))
            return None

    def _choice(self, row: Row, name: str) -> str:
        def read(text: str) -> str:
            text = self._meant.get(name, {}).get(fold(text), text)
            if text and not choice_for(name, text):
                raise ValueError(
                    f"“{text[:100]}” is not one of: {', '.join(dict.fromkeys(CHOICES[name].values()))}."
                )
            return choice_for(name, text) or ""

        return self._cell(row, name, read) or ""

    def _place(self, row: Row, unit: str) -> Place | None:
        site, _, unit = self._meant.get("unit", {}).get(fold(unit), unit).rpartition(PATH)
        return self._places.locate(site or self._cell(row, "site", str) or "", unit) if unit else None

    def _read_moment(self, text: str) -> Moment | None:
        if squash(text) in ("unknown", "notknown"):
            return None
        moment = read_moment(text, self._order, self._zone, self._today)
        if not EARLIEST_DAY <= moment.day <= self._today:
            raise ValueError(
                f"“{text}” reads as {moment.day}, which is not between {EARLIEST_DAY.year} and today."
            )
        return moment


def _made_up_id(row: Row, alike: Counter[str]) -> str:
    """From the row's contents, so that a second import of the file adds nothing."""
    digest = hashlib.sha256("\0".join(filter(None, row.cells.values())).encode()).hexdigest()[:16].upper()
    alike[digest] += 1
    return f"ROW-{digest}-{alike[digest]}"
