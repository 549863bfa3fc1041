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
from ontology.tables import MAX_CELL_LENGTH, Problem, Row, TableError
from ontology.text import fold, squash
from pse_reporting.accounts.models import Installation, User, today
from pse_reporting.events.models import EARLIEST_DAY, Affected, Harm, Kind, Likelihood, Severity, Status
from pse_reporting.exchange.column_mapping.categories import Categories
from pse_reporting.exchange.column_mapping.mapping import KEEP, PATH, Mapping
from pse_reporting.exchange.column_mapping.places import Place, Places
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.spreadsheets.columns import NOT_SHOWN, UNGRADED
from pse_reporting.exchange.spreadsheets.dates import DateOrder, Moment, order_of, read_clock, read_moment
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.limits import IMPORT_PROBLEMS, IMPORT_ROWS, KEPT_TEXT_A_ROW, NAME_LENGTH, TERMS_AN_EVENT
from pse_reporting.taxonomy.models import Question

T = TypeVar("T")

_TEXTS = ("narrative", "immediate_action", "prevention", "later_actions", "lesson", "patient_reference")
_DATES = ("occurred_on", "filed_on", "closed_on")
_DATE_LENGTH = 100
_REASON_LENGTH = 500
# The fields that hold less than a cell may.
_LENGTHS = {
    "id": NAME_LENGTH,
    "duplicate_of": NAME_LENGTH,
    "patient_reference": NAME_LENGTH,
    "reporter": NAME_LENGTH,
    "set_aside": _REASON_LENGTH,
    "legal_hold": _REASON_LENGTH,
    **dict.fromkeys([*_DATES, "occurred_at"], _DATE_LENGTH),
}
_HOLD_WITHOUT_REASON = "Imported without its reason."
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
    "was_serious": _YES_NO,
    "unaccepted_harm": _spellings(Harm),
    "own_harm": _spellings(Harm, ungraded=UNGRADED),
}


def choice_for(name: str, text: str) -> str | None:
    """Also from Datix's "Low (Minimal harm: …)"."""
    return CHOICES[name].get(squash(text)) or CHOICES[name].get(squash(text.split("(")[0].split(" - ")[0]))


@dataclass(frozen=True)
class OwnFacts:
    """How an exported event differs from what it would be without its linked reports."""

    harm: str | None = None
    linked_terms: tuple[str, ...] = ()
    removed_linked_terms: tuple[str, ...] = ()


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
    kept_from: tuple[str, ...] = ()  # usernames
    hides_exclusions: bool = False
    own_facts: OwnFacts = OwnFacts()


class PastReports:
    """Each pass reads the sheet again, so that memory does not grow with the file."""

    def __init__(self, sheet: Sheet, mapping: Mapping) -> None:
        self.problems: list[Problem] = []
        self.categories: list[Categories] = []
        self._sheet, self._mapping = sheet, mapping
        self._heading = {role: heading for heading, role in mapping.columns.items()}
        kept = [heading for heading, role in mapping.columns.items() if role == KEEP]
        self._questions = {str(q): q for q in Question.objects.select_related("term") if str(q) in kept}
        self.kept = [heading for heading in kept if heading not in self._questions]
        self._meant = {
            role: {fold(text): meant for text, meant in own.items()} for role, own in mapping.values.items()
        }
        self._lengths = {
            heading: _LENGTHS.get(mapping.columns[heading], MAX_CELL_LENGTH)
            for heading in mapping.headings_read()
        }
        self._zone = Installation.current().zone
        self._today = today()
        dates = [self._heading[name] for name in _DATES if name in self._heading]
        column = (row[heading][:_DATE_LENGTH] for row in sheet.rows([]) for heading in dates) if dates else ()
        self._order = DateOrder(mapping.date_order) if mapping.date_order else order_of(column, self._today)
        self._moment = lru_cache(maxsize=50_000)(self._read_moment)

    def look_up_terms(self) -> None:
        """Before the first pass. Terms can come and go while an import waits for its turn."""
        self.categories = [Categories(self._mapping, axis) for axis in self._mapping.axes()]

    def within(self, reach: Reach) -> Iterator[PastReport]:
        """The rows, with a problem for each that lies beyond the importer's reach."""
        self.problems.clear()
        places = reach.places()
        first_with_id: dict[str, tuple[int, int]] = {}
        alike: Counter[str] = Counter()
        above: PastReport | None = None
        for row in self._sheet.rows(self.problems):
            if len(self.problems) >= IMPORT_PROBLEMS:
                raise TableError(self.problems)
            if not self._fits(row):
                continue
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
                spilled = self._read(row, _made_up_id(row, alike), above.place)
                yield replace(spilled, duplicate_of=above.reference)
                continue
            reference = self._text(row, "id") if "id" in self._heading else _made_up_id(row, alike)
            report = self._read(row, reference, self._place(row, places))
            above = report if reference and len(filled) > 2 and "id" in self._heading else None
            content = hash(tuple(row.cells.values()))
            if reference not in first_with_id or not reference:
                first_with_id[reference] = row.number, content
                yield report
            elif first_with_id[reference][1] != content:
                self._problem(row, "id", f"“{reference}” is also in row {first_with_id[reference][0]}.")
            if len(first_with_id) > IMPORT_ROWS:
                too_many = Problem(None, "", f"The file has more than {IMPORT_ROWS:,} rows. Split it.")
                raise TableError([*self.problems, too_many])

    def _fits(self, row: Row) -> bool:
        """Whether each cell is within its limit, and the kept ones within theirs together."""
        overlong = [
            problem
            for heading, limit in self._lengths.items()
            if len(row[heading]) > limit
            for problem in row.overlong_cells([heading], limit)
        ]
        if not overlong and sum(len(row[heading]) for heading in self.kept) > KEPT_TEXT_A_ROW:
            longest = max(self.kept, key=lambda heading: len(row[heading]))
            message = f"A row's kept columns can hold {KEPT_TEXT_A_ROW:,} characters in all. Leave some out."
            overlong.append(row.problem(longest, message))
        self.problems += overlong
        return not overlong

    def _read(self, row: Row, reference: str, place: Place | None) -> PastReport:
        tags = {each.axis.name: codes for each in self.categories if (codes := each.read(row, self.problems))}
        fields: dict[str, Any] = {name: self._text(row, name) for name in _TEXTS}
        if not reference:
            self._problem(row, "id", f"Give an id of 1 to {NAME_LENGTH} characters.")
        if not fields["narrative"] and not tags:
            self._problem(row, "narrative", "Say what happened, or give terms.")
        if sum(map(len, tags.values())) > TERMS_AN_EVENT:
            self._problem(row, "", f"A row can have at most {TERMS_AN_EVENT} terms.")

        # Where a value is translated, the file's own words are kept too.
        kept = self.kept + [
            h for each in self.categories if each.is_remapped(row) for h in (*each.headings, each.sub_heading)
        ]
        kept += [
            self._heading[name]
            for name in ("harm", "unit")
            if fold(self._text(row, name)) in self._meant.get(name, ())
        ]
        handling = self._handling(row)
        if "closed_on" in self._heading and not handling["closed_on"]:
            kept.append(self._heading["closed_on"])
        occurred = self._cell(row, "occurred_on", self._moment)
        filed = self._cell(row, "filed_on", self._moment)
        is_approximate = self._choice(row, "approximate") == "yes"
        clock = None if self._mapping.dates_only or not occurred else occurred.clock
        fields |= {
            "kind": self._choice(row, "kind"),
            "affected": self._choice(row, "affected"),
            "harm": self._choice(row, "harm"),
            "occurred_on": occurred and occurred.day,
            "occurred_at": self._cell(row, "occurred_at", read_clock) or clock,
            "approximate": is_approximate or bool(occurred and occurred.approximate),
            "filed_on": filed and filed.day,
            "officers_only": self._choice(row, "officers_only") == "yes",
            "other_columns": {heading: row[heading] for heading in kept if row[heading]},
        }
        return PastReport(
            row=row,
            reference=reference,
            place=place,
            fields=fields,
            tags=tags,
            handling=handling,
            reporter=self._cell(row, "reporter", str) or "",
            duplicate_of=self._cell(row, "duplicate_of", str) or "",
            answers={question: row[heading] for heading, question in self._questions.items() if row[heading]},
            kept_from=self._cell(row, "kept_from", _usernames) or (),
            hides_exclusions=self._text(row, "kept_from") == NOT_SHOWN,
            own_facts=self._own_facts(row),
        )

    def _handling(self, row: Row) -> dict[str, Any]:
        status = self._choice(row, "status") or Status.CLOSED
        closed = self._cell(row, "closed_on", self._moment)
        return {
            "status": status,
            "closed_on": closed.day if closed and status == Status.CLOSED else None,
            "actual_severity": self._choice(row, "actual_severity"),
            "potential_severity": self._choice(row, "potential_severity"),
            "likelihood": self._choice(row, "likelihood"),
            "unaccepted_harm": self._choice(row, "unaccepted_harm"),
            "was_graded_serious": self._choice(row, "was_serious") == "yes",
            "set_aside": self._text(row, "set_aside"),
            "legal_hold": self._cell(row, "legal_hold", _reason_for_hold) or "",
        }

    def _own_facts(self, row: Row) -> OwnFacts:
        harm = self._choice(row, "own_harm")
        return OwnFacts(
            harm=harm.replace(UNGRADED, "") if harm else None,
            linked_terms=self._list(row, "linked_terms"),
            removed_linked_terms=self._list(row, "removed_linked_terms"),
        )

    def _list(self, row: Row, name: str) -> tuple[str, ...]:
        return row.list(self._heading[name]) if name in self._heading else ()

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

    def _place(self, row: Row, places: Places) -> Place | None:
        written = self._cell(row, "unit", str) or ""
        site, _, unit = self._meant.get("unit", {}).get(fold(written), written).rpartition(PATH)
        site = site or self._cell(row, "site", str) or ""
        try:
            return places.locate(site, unit) if unit else places.locate_without_unit(site)
        except ValueError as error:
            self._problem(row, "unit" if unit else "site", str(error))
            return None

    def _read_moment(self, text: str) -> Moment | None:
        if squash(text) in ("unknown", "notknown"):
            return None
        moment = read_moment(text, self._order, self._zone, self._today)
        if not EARLIEST_DAY <= moment.day <= self._today:
            raise ValueError(
                f"“{text}” reads as {moment.day}, which is not between {EARLIEST_DAY.year} and today."
            )
        return moment


def _reason_for_hold(text: str) -> str:
    answer = _YES_NO.get(squash(text))
    if answer == "no" or squash(text) == "none":
        return ""
    return _HOLD_WITHOUT_REASON if answer == "yes" else text


def _usernames(text: str) -> tuple[str, ...]:
    if text == NOT_SHOWN:
        return ()
    usernames = [User.normalize_username(each) for each in text.split(";") if each.strip()]
    if any(len(username) > NAME_LENGTH for username in usernames):
        raise ValueError(f"Give usernames of at most {NAME_LENGTH} characters, with “;” between them.")
    return tuple(dict.fromkeys(usernames))


def _made_up_id(row: Row, alike: Counter[str]) -> str:
    """From the row's contents, so that a second import of the file adds nothing."""
    digest = hashlib.sha256("\0".join(filter(None, row.cells.values())).encode()).hexdigest()[:16].upper()
    alike[digest] += 1
    return f"ROW-{digest}-{alike[digest]}"
