"""Parsing a sheet's rows as past reports, by a mapping, without writing anything."""

import hashlib
import re
from collections import Counter, abc
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from ontology import Tags
from ontology.tables import Problem, Row, TableError
from ontology.text import squash
from pse_reporting.accounts.models import User
from pse_reporting.events.models import Status
from pse_reporting.exchange.column_mapping.categories import Categories
from pse_reporting.exchange.column_mapping.cells import Cells
from pse_reporting.exchange.column_mapping.choices import YES_OR_NO
from pse_reporting.exchange.column_mapping.mapping import KEEP, PATH, Mapping
from pse_reporting.exchange.column_mapping.places import Place, Places
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.spreadsheets.columns import NOT_SHOWN, UNGRADED
from pse_reporting.exchange.spreadsheets.sheets import TOO_MANY_ROWS, Sheet
from pse_reporting.exchange.spreadsheets.term_cells import TOO_MANY_TERMS, has_too_many_terms
from pse_reporting.limits import IMPORT_PROBLEMS, IMPORT_ROWS, KEPT_TEXT_A_ROW, NAME_LENGTH
from pse_reporting.taxonomy.models import Question

_TEXT_FIELDS = ("narrative", "immediate_action", "prevention", "later_actions", "lesson", "patient_reference")
_HOLD_WITHOUT_REASON = "Imported without its reason."
_FOOTER = re.compile(r"(grand )?totals?( \w+)?[:\s]*[\d,.]*", re.IGNORECASE)
_MOST_CELLS_OF_A_FOOTER = 2
# In a file of only ids and narratives, a row with no id is a mistake, and not text that has spilled.
_FEWEST_CELLS_ABOVE_A_SPILL = 3
_DIGITS_OF_A_MADE_UP_ID = 16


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
    fields: abc.Mapping[str, Any]  # These are fields of `Report`.
    tags: Tags
    handling: abc.Mapping[str, Any] = field(default_factory=dict)  # These are fields of `Event`.
    reporter: str = ""
    duplicate_of: str = ""
    answers: abc.Mapping[Question, str] = field(default_factory=dict)
    kept_from: tuple[str, ...] = ()  # These are usernames.
    hides_exclusions: bool = False
    own_facts: OwnFacts = OwnFacts()


class _Ids:
    """The ids that one pass over a sheet has met or made up."""

    def __init__(self) -> None:
        self._first_rows: dict[str, tuple[int, int]] = {}  # Each has its number, and a hash of its cells.
        self._rows_alike: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._first_rows)

    def make_up(self, row: Row) -> str:
        """It comes from the row's contents, so that a second import of the file adds nothing."""
        contents = "\0".join(cell for cell in row.cells.values() if cell)
        digest = hashlib.sha256(contents.encode()).hexdigest()[:_DIGITS_OF_A_MADE_UP_ID].upper()
        self._rows_alike[digest] += 1
        return f"ROW-{digest}-{self._rows_alike[digest]}"

    def claim(self, reference: str, row: Row) -> bool:
        """Whether the row is the first with this id. Raises ValueError if a different row was."""
        contents = hash(tuple(row.cells.values()))
        if not reference or reference not in self._first_rows:
            self._first_rows[reference] = (row.number, contents)
            return True
        first_number, first_contents = self._first_rows[reference]
        if first_contents != contents:
            raise ValueError(f"“{reference}” is also in row {first_number}.")
        return False


class PastReports:
    """Each pass reads the sheet again, so that memory does not grow with the file."""

    def __init__(self, sheet: Sheet, mapping: Mapping) -> None:
        self.problems: list[Problem] = []
        self.categories: list[Categories] = []
        self._sheet = sheet
        self._mapping = mapping
        self._cells = Cells(sheet, mapping, self.problems)
        # A kept column that is headed with a follow-up question holds the answers to it.
        kept = mapping.headings_of(KEEP)
        questions = Question.objects.select_related("term")
        self._questions = {str(question): question for question in questions if str(question) in kept}
        self.kept = [heading for heading in kept if heading not in self._questions]

    def look_up_terms(self) -> None:
        """Call this before the first pass. Terms can come and go while an import waits for its turn."""
        self.categories = [Categories(self._mapping, axis) for axis in self._mapping.axes()]

    def within(self, reach: Reach) -> Iterator[PastReport]:
        """One pass over the rows. A row beyond the importer's reach gets a problem, as a bad one does."""
        self.problems.clear()
        places = reach.places()
        ids = _Ids()
        has_ids = "id" in self._cells.headings
        only_narrative = [self._cells.headings["narrative"]]
        may_spill: PastReport | None = None
        for row in self._rows_within_limits():
            filled = [heading for heading, cell in row.cells.items() if cell]
            if _is_footer(row, filled):
                continue
            if may_spill and filled == only_narrative:
                yield self._spilled_from(may_spill, row, ids.make_up(row))
                continue

            reference = self._cells.text(row, "id") if has_ids else ids.make_up(row)
            report = self._parse(row, reference, self._place(row, places))
            is_full = has_ids and reference and len(filled) >= _FEWEST_CELLS_ABOVE_A_SPILL
            may_spill = report if is_full else None
            if self._is_first_with_its_id(report, ids):
                yield report
            if len(ids) > IMPORT_ROWS:
                raise TableError([*self.problems, Problem(None, "", TOO_MANY_ROWS)])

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

    def _spilled_from(self, above: PastReport, row: Row, reference: str) -> PastReport:
        """Pasted text spills into the next row. As a linked report it counts once, and can be unlinked."""
        spilled = self._parse(row, reference, above.place)
        return replace(spilled, duplicate_of=above.reference)

    def _is_first_with_its_id(self, report: PastReport, ids: _Ids) -> bool:
        try:
            return ids.claim(report.reference, report.row)
        except ValueError as error:
            self._cells.note_problem(report.row, "id", str(error))
            return False

    def _parse(self, row: Row, reference: str, place: Place | None) -> PastReport:
        cells = self._cells
        tags = self._tags(row)
        if not reference:
            cells.note_problem(row, "id", f"Give an id of 1 to {NAME_LENGTH} characters.")
        if not cells.text(row, "narrative") and not tags:
            cells.note_problem(row, "narrative", "Say what happened, or give terms.")
        if has_too_many_terms(tags):
            cells.note_problem(row, "", TOO_MANY_TERMS)
        handling = self._handling(row)
        fields = self._report_fields(row)
        fields["other_columns"] = self._kept_cells(row, has_closing_date=bool(handling["closed_on"]))
        return PastReport(
            row=row,
            reference=reference,
            place=place,
            fields=fields,
            tags=tags,
            handling=handling,
            reporter=cells.value(row, "reporter"),
            duplicate_of=cells.value(row, "duplicate_of"),
            answers={question: row[heading] for heading, question in self._questions.items() if row[heading]},
            kept_from=cells.parsed(row, "kept_from", _usernames) or (),
            hides_exclusions=cells.text(row, "kept_from") == NOT_SHOWN,
            own_facts=self._own_facts(row),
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
        return {
            **{name: cells.text(row, name) for name in _TEXT_FIELDS},
            "kind": cells.choice(row, "kind"),
            "affected": cells.choice(row, "affected"),
            "harm": cells.choice(row, "harm"),
            "occurred_on": occurred.day if occurred else None,
            "occurred_at": cells.clock(row, "occurred_at") or clock_beside_date,
            "approximate": is_said_to_be_approximate or bool(occurred and occurred.approximate),
            "filed_on": filed.day if filed else None,
            "officers_only": cells.says_yes(row, "officers_only"),
        }

    def _kept_cells(self, row: Row, *, has_closing_date: bool) -> dict[str, str]:
        """The kept columns, and the file's own words wherever those would otherwise be lost."""
        cells = self._cells
        headings = list(self.kept)
        for categories in self.categories:
            if categories.is_translated(row):
                headings += [*categories.headings, categories.sub_heading]
        for name in ("harm", "unit"):
            if cells.is_translated(row, name):
                headings.append(cells.headings[name])
        if "closed_on" in cells.headings and not has_closing_date:
            headings.append(cells.headings["closed_on"])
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
            "set_aside": cells.text(row, "set_aside"),
            "legal_hold": cells.parsed(row, "legal_hold", _reason_for_hold) or "",
        }

    def _own_facts(self, row: Row) -> OwnFacts:
        harm = self._cells.choice(row, "own_harm") or None
        return OwnFacts(
            harm="" if harm == UNGRADED else harm,
            linked_terms=self._cells.items(row, "linked_terms"),
            removed_linked_terms=self._cells.items(row, "removed_linked_terms"),
        )

    def _place(self, row: Row, places: Places) -> Place | None:
        cells = self._cells
        meant = cells.meaning("unit", cells.value(row, "unit"))
        site, _path, unit = meant.rpartition(PATH)
        site = site or cells.value(row, "site")
        try:
            return places.locate(site, unit) if unit else places.locate_without_unit(site)
        except ValueError as error:
            cells.note_problem(row, "unit" if unit else "site", str(error))
            return None


def _is_footer(row: Row, filled: list[str]) -> bool:
    if len(filled) > _MOST_CELLS_OF_A_FOOTER:
        return False
    text = " ".join(row[heading] for heading in filled)
    return bool(_FOOTER.fullmatch(text))


def _reason_for_hold(text: str) -> str:
    """A cell may say only whether there is a hold."""
    spelling = squash(text)
    answer = YES_OR_NO.get(spelling)
    if answer == "no" or spelling == "none":
        return ""
    if answer == "yes":
        return _HOLD_WITHOUT_REASON
    return text


def _usernames(text: str) -> tuple[str, ...]:
    if text == NOT_SHOWN:
        return ()
    usernames = [User.normalize_username(item) for item in text.split(";") if item.strip()]
    if any(len(username) > NAME_LENGTH for username in usernames):
        raise ValueError(f"Give usernames of at most {NAME_LENGTH} characters, with “;” between them.")
    return tuple(dict.fromkeys(usernames))
