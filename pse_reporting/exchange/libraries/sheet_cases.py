"""Reading a spreadsheet of reports as outside cases. Its people, patients and units are never read."""

from collections.abc import Iterator
from dataclasses import replace

from django.utils.text import Truncator

from ontology.crosswalks import SYSTEMS
from ontology.tables import Row, TableError
from ontology.text import fold, squash
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.lessons import is_web_address
from pse_reporting.exchange.column_mapping.denials import says_nothing
from pse_reporting.exchange.column_mapping.mapping import AXIS, IGNORE, KEEP, PATH, UNDER, Mapping
from pse_reporting.exchange.column_mapping.past_report import PastReport
from pse_reporting.exchange.column_mapping.past_reports import PastReports
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.spreadsheets.dates import DateOrder, order_of
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.limits import LINK_LENGTH, NAME_LENGTH, TERMS_AN_EVENT
from pse_reporting.matching.libraries.models import OutsideCase

_DATES = ("occurred_on", "filed_on")
# These are read as an import reads them. The last five say whether a row is left out.
_FIELDS_READ = {
    *_DATES,
    *("id", "narrative", "immediate_action", "later_actions", "lesson"),
    *("officers_only", "public_reporter", "kept_from", "set_aside", "duplicate_of"),
}
# A collection of published cases or lessons has columns that a hospital's own export has not.
_TITLES = ("title", "subject", "headline")
_LINKS = ("link", "url", "webaddress")
_LESSONS = ("whathelped", "solution", "solutions", "recommendation", "recommendations", "learning")
_WHAT_WAS_DONE = ("whatwasdone", "actionstaken")


class SheetCases:
    """Go through it once. Problems with the rows are raised as TableError after the last."""

    def __init__(self, sheet: Sheet, mapping: Mapping) -> None:
        self.left_out = 0
        self._sheet = sheet
        self._mapping = _with_own_headings(mapping)
        self._title = _first_kept(mapping, _TITLES)
        self._link = _first_kept(mapping, _LINKS)
        self._harm = mapping.heading_of("harm")
        self._category_columns = _category_columns(mapping)
        self._meanings = {role: mapping.folded_meanings(role) for role in mapping.values}
        self._narrowed = self._narrowed_mapping()

    @property
    def unread_headings(self) -> list[str]:
        return self._narrowed.headings_of(IGNORE)

    def __iter__(self) -> Iterator[OutsideCase]:
        reports = PastReports(self._sheet, self._narrowed)
        latest = None
        # No unit is read, so nobody's reach could refuse a row.
        for report in reports.within(Reach.of(OPERATOR), needs_words=False):
            case = self._case_of(report)
            if report.is_spilled and latest and latest.reference == report.duplicate_of:
                latest.what_happened += f"\n{case.what_happened}"
            elif _is_withheld(report) or not (case.matched_text or case.categories):
                self.left_out += 1
            else:
                if latest:
                    yield latest
                latest = case
        if latest:
            yield latest
        if reports.problems:
            raise TableError(reports.problems)

    def _narrowed_mapping(self) -> Mapping:
        """Another organisation's grades and categories need not be ours, so they are taken as text."""
        sub_headings = [self._mapping.heading_of(UNDER + axis) for axis in self._mapping.axes()]
        as_text = {self._title, self._link, self._harm, *self._category_columns, *sub_headings}
        columns = {}
        for heading, role in self._mapping.columns.items():
            if role in _FIELDS_READ:
                columns[heading] = role
            else:
                columns[heading] = KEEP if heading in as_text else IGNORE
        values = {role: meanings for role, meanings in self._mapping.values.items() if role in _FIELDS_READ}
        return replace(self._mapping, columns=columns, values=values, date_order=self._date_order())

    def _date_order(self) -> str:
        """Only the year is kept, so where nothing tells the order, either will do."""
        headings = [heading for role in _DATES for heading in self._mapping.headings_of(role)]
        if self._mapping.date_order or not headings:
            return self._mapping.date_order
        written = (row[heading] for row in self._sheet.rows(problems=[]) for heading in headings)
        return order_of(written, today()) or DateOrder.DAY_FIRST

    def _case_of(self, report: PastReport) -> OutsideCase:
        fields = report.fields
        kept = Row(report.row.number, fields["other_columns"])
        day = fields["occurred_on"] or fields["filed_on"]
        link = kept[self._link]
        return OutsideCase(
            reference=report.reference,
            year=day.year if day else None,
            harm=Truncator(kept.value(self._harm)).chars(NAME_LENGTH),
            title=" ".join(kept.value(self._title).split()),
            what_happened=fields["narrative"],
            what_was_done=_paragraphs(fields["immediate_action"], fields["later_actions"]),
            what_helped=_paragraphs(fields["lesson"]),
            link=link if is_web_address(link) and len(link) <= LINK_LENGTH else "",
            categories=list(self._categories_in(kept))[:TERMS_AN_EVENT],
        )

    def _categories_in(self, kept: Row) -> Iterator[list[object]]:
        for heading, axis in self._category_columns.items():
            meanings = self._meanings.get(AXIS + axis, {})
            for path in self._paths_in(kept, heading, axis):
                meant = meanings.get(fold(PATH.join(path)))
                if meant != "":
                    yield [axis, [meant] if meant else path[::-1]]

    def _paths_in(self, kept: Row, heading: str, axis: str) -> list[list[str]]:
        """Each is a category alone, or a category and then its sub-category."""
        is_first_of_its_axis = heading == self._mapping.heading_of(AXIS + axis)
        below = kept.value(self._mapping.heading_of(UNDER + axis)) if is_first_of_its_axis else ""
        cell = kept.value(heading)
        if below:
            return [[cell, below] if cell else [below]]
        return [[item] for item in kept.list(heading)] if cell else []


def _with_own_headings(mapping: Mapping) -> Mapping:
    columns = dict(mapping.columns)
    for role, spellings in (("lesson", _LESSONS), ("later_actions", _WHAT_WAS_DONE)):
        heading = _first_kept(mapping, spellings)
        if heading and not mapping.heading_of(role):
            columns[heading] = role
    return replace(mapping, columns=columns)


def _first_kept(mapping: Mapping, spellings: tuple[str, ...]) -> str:
    return next((heading for heading in mapping.headings_of(KEEP) if squash(heading) in spellings), "")


def _category_columns(mapping: Mapping) -> dict[str, str]:
    """The name of the source's axis, by heading. A scheme that crosswalks lead to counts as an axis."""
    other_axes = {squash(name) for name in (*SYSTEMS.values(), "category", "categories", "terms")}
    columns = {}
    for heading, role in mapping.columns.items():
        if role.startswith(AXIS):
            columns[heading] = role.removeprefix(AXIS)
        elif role == KEEP and squash(heading) in other_axes:
            columns[heading] = heading
    return columns


def _is_withheld(report: PastReport) -> bool:
    """Its source did not count it, or kept it from someone. Every manager can read a library."""
    is_uncounted = report.handling["set_aside"] or not says_nothing(report.duplicate_of)
    return bool(is_uncounted or report.fields["officers_only"] or report.kept_from)


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(text for text in texts if not says_nothing(text))
