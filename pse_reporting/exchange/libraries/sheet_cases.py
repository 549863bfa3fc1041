"""Reading a spreadsheet of reports as outside cases. Its people, patients and units are never read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC

from django.utils.text import Truncator

from ontology.crosswalks import SYSTEMS
from ontology.tables import Row, TableError
from ontology.text import fold, squash
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.lessons import is_web_address
from pse_reporting.events.models import Kind
from pse_reporting.exchange.column_mapping.choices import choice_for
from pse_reporting.exchange.column_mapping.denials import says_nothing
from pse_reporting.exchange.column_mapping.mapping import AXIS, IGNORE, KEEP, PATH, UNDER, Mapping
from pse_reporting.exchange.column_mapping.past_report import PastReport
from pse_reporting.exchange.column_mapping.past_reports import PastReports
from pse_reporting.exchange.imports.reach import Reach
from pse_reporting.exchange.spreadsheets.dates import DateOrder, order_of, parse_moment
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.limits import LINK_LENGTH, NAME_LENGTH, TERMS_AN_EVENT
from pse_reporting.matching.libraries.models import OutsideCase

_DATES = ("occurred_on", "filed_on")
_YEAR = re.compile(r"(?<![\d.])(?:19|20)\d\d(?!\d)")
# These are read as an import reads them. The last five say whether a row is left out.
_FIELDS_READ = {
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
        self._mapping = mapping
        self._title = _first_kept(mapping, _TITLES)
        self._link = _first_kept(mapping, _LINKS)
        self._harm = mapping.heading_of("harm") or _first_ending(mapping, "physicalharm")
        self._kind = mapping.heading_of("kind")
        self._dates = _date_columns(mapping)
        self._date_order = self._order_of_dates()
        self._lessons = _all_kept(mapping, _LESSONS)
        self._what_was_done = _all_kept(mapping, _WHAT_WAS_DONE)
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
            elif (
                _is_withheld(report)
                or self._is_good_care(report)
                or not (case.matched_text or case.categories)
            ):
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
        as_text = {self._title, self._link, self._harm, self._kind, *self._category_columns, *sub_headings}
        as_text.update(self._dates, self._lessons, self._what_was_done)
        columns = {}
        for heading, role in self._mapping.columns.items():
            if role in _FIELDS_READ:
                columns[heading] = role
            else:
                columns[heading] = KEEP if heading in as_text else IGNORE
        values = {role: meanings for role, meanings in self._mapping.values.items() if role in _FIELDS_READ}
        return replace(self._mapping, columns=columns, values=values)

    def _order_of_dates(self) -> DateOrder:
        """Only the year is kept, so where nothing tells the order, either will do."""
        if self._mapping.date_order:
            return DateOrder(self._mapping.date_order)
        rows = self._sheet.rows(problems=[]) if self._dates else []
        written = (row[heading] for row in rows for heading in self._dates)
        return order_of(written, today()) or DateOrder.DAY_FIRST

    def _year_in(self, kept: Row) -> int | None:
        """A published case may be dated "Spring 2020", and one with no year is still worth having."""
        for text in filter(None, map(kept.value, self._dates)):
            in_full = _YEAR.search(text)
            if in_full:
                return int(in_full[0])
            with suppress(ValueError):
                return parse_moment(text, self._date_order, UTC, today()).day.year
        return None

    def _is_good_care(self, report: PastReport) -> bool:
        kind = report.fields["other_columns"].get(self._kind)
        return bool(kind) and choice_for("kind", kind) == Kind.GOOD_CARE

    def _case_of(self, report: PastReport) -> OutsideCase:
        fields = report.fields
        kept = Row(report.row.number, fields["other_columns"])
        link = kept[self._link]
        return OutsideCase(
            reference=report.reference,
            year=self._year_in(kept),
            harm=Truncator(kept.value(self._harm)).chars(NAME_LENGTH),
            title=" ".join(kept.value(self._title).split()),
            what_happened=fields["narrative"],
            what_was_done=_paragraphs(
                fields["immediate_action"], fields["later_actions"], *map(kept.value, self._what_was_done)
            ),
            what_helped=_paragraphs(fields["lesson"], *map(kept.value, self._lessons)),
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


def _date_columns(mapping: Mapping) -> list[str]:
    """The one that best says when it happened comes first."""
    headings = [mapping.heading_of(role) for role in _DATES]
    return list(
        filter(None, [*headings, _first_kept(mapping, ("year",)), _first_ending(mapping, "eventdate")])
    )


def _all_kept(mapping: Mapping, spellings: tuple[str, ...]) -> list[str]:
    return [heading for heading in mapping.headings_of(KEEP) if squash(heading) in spellings]


def _first_kept(mapping: Mapping, spellings: tuple[str, ...]) -> str:
    return next(iter(_all_kept(mapping, spellings)), "")


def _first_ending(mapping: Mapping, ending: str) -> str:
    """A national form puts each question's number before it."""
    return next((heading for heading in mapping.headings_of(KEEP) if squash(heading).endswith(ending)), "")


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
