"""Parsing a sheet's rows as past reports, by a mapping, without writing anything."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ontology import Tags
from ontology.tables import Problem, Row, TableError
from pse_reporting.accounts.models import User
from pse_reporting.events.good_care import too_serious_for_good_care
from pse_reporting.events.models import SERIOUS_HARMS, Status
from pse_reporting.exchange.column_mapping.answers import (
    answer_cells,
    answer_columns_among,
    problems_of_answers,
)
from pse_reporting.exchange.column_mapping.categories import Categories
from pse_reporting.exchange.column_mapping.cells import Cells
from pse_reporting.exchange.column_mapping.denials import reason_in, says_no, says_nothing
from pse_reporting.exchange.column_mapping.joining import join, with_shared_place
from pse_reporting.exchange.column_mapping.mapping import KEEP, PATH, Mapping
from pse_reporting.exchange.column_mapping.origins import Origins, references_in
from pse_reporting.exchange.column_mapping.past_report import TEXT_FIELDS, Loss, OwnFacts, PastReport
from pse_reporting.exchange.column_mapping.people import people_in
from pse_reporting.exchange.column_mapping.places import Place, Places
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.spreadsheets.columns import NOT_SHOWN, UNGRADED
from pse_reporting.exchange.spreadsheets.sheets import TOO_MANY_ROWS, Sheet
from pse_reporting.exchange.spreadsheets.term_cells import TOO_MANY_TERMS, has_too_many_terms
from pse_reporting.limits import IMPORT_PROBLEMS, IMPORT_ROWS, KEPT_TEXT_A_ROW, NAME_LENGTH

# When the mapping gives one of these another meaning, the file's own words are kept too.
_TRANSLATED_CHOICES = (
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
_FOOTER = re.compile(r"(grand )?totals?( \w+)?[:\s]*[\d,.]*", re.IGNORECASE)
_MOST_CELLS_OF_A_FOOTER = 2
# In a file of only ids and narratives, a row with no id is a mistake, and not text that has spilled.
_FEWEST_CELLS_ABOVE_A_SPILL = 3
_DIGITS_OF_A_MADE_UP_ID = 16


@dataclass(frozen=True)
class _Census:
    """What a quick first pass counts."""

    rows: int
    # For each id that is on more than one. Only those rows need be held in memory.
    rows_by_shared_id: dict[str, int]


class _MadeUpIds:
    """The ids that one pass over a sheet gives to rows that have none."""

    def __init__(self) -> None:
        self._rows_alike: Counter[str] = Counter()

    def make_up(self, row: Row) -> str:
        """It comes from the row's contents, so that a second import of the file adds nothing."""
        contents = "\0".join(cell for cell in row.cells.values() if cell)
        digest = hashlib.sha256(contents.encode()).hexdigest()[:_DIGITS_OF_A_MADE_UP_ID].upper()
        self._rows_alike[digest] += 1
        return f"ROW-{digest}-{self._rows_alike[digest]}"


class PastReports:
    """Each pass reads the sheet again, so that memory does not grow with the file."""

    _origins: Origins  # Each pass makes its own.

    def __init__(self, sheet: Sheet, mapping: Mapping) -> None:
        self.problems: list[Problem] = []
        self.categories: list[Categories] = []
        self._sheet = sheet
        self._mapping = mapping
        self._cells = Cells(sheet, mapping, self.problems)
        # A kept column that is headed with a question holds the answers to it.
        kept = mapping.headings_of(KEEP)
        self._answer_columns = answer_columns_among(kept)
        self.kept = [heading for heading in kept if heading not in self._answer_columns]

    def look_up_terms(self) -> None:
        """Call this before the first pass. Terms can come and go while an import waits for its turn."""
        self.categories = [Categories(self._mapping, axis) for axis in self._mapping.axes()]

    def within(self, reach: Reach, *, needs_words: bool = True) -> Iterator[PastReport]:
        """One pass over the rows. A row beyond the importer's reach gets a problem, as a bad one does.

        So does one with neither words nor terms, unless `needs_words` is off.
        """
        self.problems.clear()
        places = reach.places()
        self._origins = Origins(self._cells, places)
        for count, report in enumerate(self._events(places), start=1):
            if count > IMPORT_ROWS:
                raise TableError([*self.problems, Problem(None, "", TOO_MANY_ROWS)])
            if needs_words and not report.fields["narrative"] and not report.tags:
                self._cells.note_problem(report.row, "narrative", "Say what happened, or give terms.")
            if has_too_many_terms(report.tags):
                self._cells.note_problem(report.row, "", TOO_MANY_TERMS)
            self._check_good_care(report)
            self.problems.extend(problems_of_answers(report.row, report.answers))
            yield report

    def _events(self, places: Places) -> Iterator[PastReport]:
        """An event that has several rows comes when the last of them has been read."""
        ids = _MadeUpIds()
        has_ids = "id" in self._cells.headings
        only_narrative = [self._cells.headings["narrative"]]
        waiting: dict[str, list[Row]] = defaultdict(list)
        may_spill: Row | None = None
        for row in self._rows_within_limits():
            filled = [heading for heading, cell in row.cells.items() if cell]
            if _is_footer(row, filled):
                continue
            if may_spill and filled == only_narrative:
                yield self._spilled_from(may_spill, row, ids.make_up(row), places)
                continue

            reference = self._cells.text(row, "id") if has_ids else ids.make_up(row)
            is_full = has_ids and reference and len(filled) >= _FEWEST_CELLS_ABOVE_A_SPILL
            may_spill = row if is_full else None
            if reference not in self._census.rows_by_shared_id:
                yield self._parse(row, reference, self._place(row, places))
                continue
            waiting[reference].append(row)
            if len(waiting[reference]) == self._census.rows_by_shared_id[reference]:
                yield self._joined(waiting.pop(reference), reference, places)
        # Each of these has a row that was passed over.
        for reference, rows in waiting.items():
            yield self._joined(rows, reference, places)

    @property
    def row_count(self) -> int:
        return self._census.rows

    @cached_property
    def _census(self) -> _Census:
        has_ids = "id" in self._cells.headings
        rows_by_id: Counter[str] = Counter()
        with suppress(TableError):  # The pass itself will say what is wrong, and where.
            for row in self._sheet.rows(problems=[]):
                rows_by_id[self._cells.text(row, "id") if has_ids else ""] += 1
        shared = {reference: rows for reference, rows in rows_by_id.items() if reference and rows > 1}
        return _Census(rows_by_id.total(), shared)

    def _joined(self, rows: list[Row], reference: str, places: Places) -> PastReport:
        parts = []
        for row in with_shared_place(rows, self._cells):
            parts.append(self._parse(row, reference, self._place(row, places)))
        return join(parts, self._cells)

    def _rows_within_limits(self) -> Iterator[Row]:
        for row in self._sheet.rows(self.problems):
            if len(self.problems) >= IMPORT_PROBLEMS:
                raise TableError(self.problems)
            overlong = self._cells.overlong(row) or self._overlong_kept_text(row)
            if overlong:
                self.problems.extend(overlong)
            else:
                yield row

    def _overlong_kept_text(self, row: Row) -> list[Problem]:
        if sum(len(row[heading]) for heading in self.kept) <= KEPT_TEXT_A_ROW:
            return []
        longest = max(self.kept, key=lambda heading: len(row[heading]))
        message = f"A row's kept columns can hold {KEPT_TEXT_A_ROW:,} characters in all. Leave some out."
        return [row.problem(longest, message)]

    def _spilled_from(self, above: Row, row: Row, reference: str, places: Places) -> PastReport:
        """Pasted text spills into the next row. As a linked report it counts once, and can be unlinked."""
        place = None
        with suppress(ValueError):  # The row above has that problem already.
            place = self._locate(above, places)
        spilled = self._parse(row, reference, place)
        return replace(spilled, duplicate_of=self._cells.text(above, "id"), is_spilled=True)

    def _parse(self, row: Row, reference: str, place: Place | None) -> PastReport:
        cells = self._cells
        tags = self._tags(row)
        if not reference:
            cells.note_problem(row, "id", f"Give an id of 1 to {NAME_LENGTH} characters.")
        handling = self._handling(row)
        fields = self._report_fields(row)
        people = people_in(row, cells, fields, handling["unaccepted_harm"])
        losses = self._losses(row, place, has_closing_date=bool(handling["closed_on"]))
        fields["other_columns"] = self._kept_cells(row, losses)
        return PastReport(
            row=row,
            reference=reference,
            place=place,
            fields=fields,
            tags=tags,
            handling=handling,
            states_status=bool(cells.meaning("status", cells.value(row, "status"))),
            reporter=cells.value(row, "reporter"),
            duplicate_of=cells.value(row, "duplicate_of"),
            answers=answer_cells(row, self._answer_columns),
            kept_from=cells.parsed(row, "kept_from", _usernames) or (),
            hides_exclusions=cells.text(row, "kept_from") == NOT_SHOWN,
            own_facts=self._own_facts(row),
            people=people,
            arose=self._origins.of(row),
            typed_references=references_in(row, cells),
            losses=losses,
            translations=self._translations(row),
            has_meaning_at_another_site=cells.unit_meaning(row).is_at_another_site,
        )

    def _tags(self, row: Row) -> Tags:
        tags = {}
        for categories in self.categories:
            codes = categories.codes_in(row, self.problems)
            if codes:
                tags[categories.axis.name] = codes
        return tags

    def _report_fields(self, row: Row) -> dict[str, Any]:
        cells = self._cells
        occurred = cells.moment(row, "occurred_on")
        filed = cells.moment(row, "filed_on")
        is_said_to_be_approximate = cells.says_yes(row, "approximate")
        clock_beside_date = occurred.clock if occurred and not self._mapping.dates_only else None
        told_by = cells.choice(row, "public_reporter")
        officers_only = cells.choice(row, "officers_only")
        return {
            **{name: cells.text(row, name) for name in TEXT_FIELDS},
            "patient_reference": cells.text(row, "patient_reference"),
            "kind": cells.choice(row, "kind"),
            "affected": cells.choice(row, "affected"),
            "harm": cells.choice(row, "harm"),
            "occurred_on": occurred.day if occurred else None,
            "occurred_at": cells.clock(row, "occurred_at") or clock_beside_date,
            "approximate": is_said_to_be_approximate or bool(occurred and occurred.approximate),
            "filed_on": filed.day if filed else None,
            "told_by": told_by,
            "officers_only": officers_only == "yes" if officers_only else bool(told_by),
        }

    def _check_good_care(self, report: PastReport) -> None:
        """Once it is closed, nobody would look at it and nothing would count it."""
        is_closed = report.handling["status"] == Status.CLOSED
        if report.is_good_care and is_closed and report.fields["harm"] in SERIOUS_HARMS:
            self._cells.note_problem(report.row, "kind", too_serious_for_good_care())

    def _losses(self, row: Row, place: Place | None, *, has_closing_date: bool) -> tuple[Loss, ...]:
        cells = self._cells
        lost_fields = [
            name for name in _TRANSLATED_CHOICES if not cells.meaning(name, cells.value(row, name))
        ]
        if cells.unit_meaning(row).text == "":
            lost_fields.append("unit")
        if not place:  # An event is at a site only by its unit.
            lost_fields.append("site")
        if not has_closing_date:
            lost_fields.append("closed_on")
        headings = [cells.headings[name] for name in lost_fields if cells.value(row, name)]
        for categories in self.categories:
            headings += categories.left_unset(row)
        return tuple(Loss(row, heading) for heading in dict.fromkeys(headings))

    def _translations(self, row: Row) -> tuple[tuple[str, str], ...]:
        harm = self._cells.value(row, "harm")
        meanings = [
            (harm, self._cells.meaning("harm", harm)),
            (self._cells.value(row, "unit"), self._cells.unit_meaning(row).text),
        ]
        return tuple((text, meant) for text, meant in meanings if meant and meant != text)

    def _kept_cells(self, row: Row, losses: tuple[Loss, ...]) -> dict[str, str]:
        """The kept columns, and the file's own words wherever those would otherwise be lost."""
        cells = self._cells
        headings = list(self.kept)
        for categories in self.categories:
            if categories.is_translated(row):
                headings += [*categories.headings, categories.sub_heading]
        for name in _TRANSLATED_CHOICES:
            if cells.is_translated(row, name):
                headings.append(cells.headings[name])
        if cells.unit_meaning(row).text is not None:
            headings.append(cells.headings["unit"])
        headings += [loss.heading for loss in losses]
        return {heading: row[heading] for heading in headings if row[heading]}

    def _handling(self, row: Row) -> dict[str, Any]:
        cells = self._cells
        status = cells.choice(row, "status") or Status.CLOSED
        closed = cells.moment(row, "closed_on")
        return {
            "status": status,
            "closed_on": closed.day if closed and status == Status.CLOSED else None,
            "actual_severity": cells.choice(row, "actual_severity"),
            "potential_severity": cells.choice(row, "potential_severity"),
            "likelihood": cells.choice(row, "likelihood"),
            "unaccepted_harm": cells.choice(row, "unaccepted_harm"),
            "was_graded_serious": cells.says_yes(row, "was_serious"),
            "set_aside": cells.parsed(row, "set_aside", _reason_to_set_aside) or "",
            "legal_hold": cells.parsed(row, "legal_hold", reason_in) or "",
        }

    def _own_facts(self, row: Row) -> OwnFacts:
        harm = self._cells.choice(row, "own_harm") or None
        return OwnFacts(
            harm="" if harm == UNGRADED else harm,
            linked_terms=self._cells.items(row, "linked_terms"),
            removed_linked_terms=self._cells.items(row, "removed_linked_terms"),
        )

    def _place(self, row: Row, places: Places) -> Place | None:
        try:
            return self._locate(row, places)
        except ValueError as error:
            self._cells.note_problem(row, "unit" if self._cells.value(row, "unit") else "site", str(error))
            return None

    def _locate(self, row: Row, places: Places) -> Place | None:
        meant = self._cells.unit_meaning(row).text
        if meant is None:
            meant = self._cells.value(row, "unit")
        site, _path, unit = meant.rpartition(PATH)
        site = site or self._cells.value(row, "site")
        return places.locate(site, unit) if unit else places.locate_without_unit(site)


def _is_footer(row: Row, filled: list[str]) -> bool:
    if len(filled) > _MOST_CELLS_OF_A_FOOTER:
        return False
    text = " ".join(row[heading] for heading in filled)
    return bool(_FOOTER.fullmatch(text))


def _reason_to_set_aside(text: str) -> str:
    """In doubt an event counts."""
    return "" if says_nothing(text) else reason_in(text)


def _usernames(text: str) -> tuple[str, ...]:
    if text == NOT_SHOWN or says_no(text):
        return ()
    usernames = [User.normalize_username(item) for item in text.split(";") if item.strip()]
    if any(len(username) > NAME_LENGTH for username in usernames):
        raise ValueError(f"Give usernames of at most {NAME_LENGTH} characters, with “;” between them.")
    return tuple(dict.fromkeys(usernames))
