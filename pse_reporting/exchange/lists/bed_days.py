"""Bed-days from a spreadsheet, which has a row for each unit and month, or a column for each month."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date

from dateutil import parser

from ontology.tables import Problem, Row, Source, TableError, refusal
from ontology.text import fold, squash
from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.permissions import Actor
from pse_reporting.exchange.spreadsheets.dates import DateOrder, order_of, parse_moment
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.insights.trends.bed_days import save_bed_days, units_counted_by
from pse_reporting.limits import BED_DAYS_A_MONTH

# Each column, with its squashed headings.
_SPELLINGS = {
    "site": ("site", "hospital", "sitename"),
    "unit": ("unit", "ward", "department", "unitname", "wardname"),
    "month": ("month", "period", "date"),
    "year": ("year",),
    "bed-days": ("beddays", "occupiedbeddays", "obd", "obds", "patientdays", "count"),
}
_COLUMN_OF = {spelling: column for column, spellings in _SPELLINGS.items() for spelling in spellings}
_TOTALS = {"total", "totals", "grand total"}
_SLASHED_DATE = re.compile(r"0?(?P<first>\d+)/0?(?P<second>\d+)/\d+")
# A year of two digits counts only after a month's name, as in "Mar-26".
_MONTH_AND_YEAR = re.compile(r"(?P<month>[^\W\d]+|\d\d?)[ \-/.']+(?P<year>20\d\d|(?<=[^\d][ \-/.'])\d\d)")
# Three digits after a mark are thousands, and any other number of digits is a fraction.
_NUMBER = re.compile(
    r"(?P<whole>\d{1,3}(?:[,. '\xa0\u202f]\d{3})+|\d{1,9})(?:[.,](?P<fraction>\d{1,2}|\d{4,}))?"
)
_LONGEST_NUMBER_SHOWN = 50


@dataclass(frozen=True)
class _Figure:
    """A cell that should hold a number of bed-days."""

    row: Row
    heading: str
    month: str  # As it is written.


def import_bed_days(*, actor: Actor, data: Source) -> int:
    """Return how many entries the file had. They replace those for the same unit and month."""
    problems: list[Problem] = []
    sheet = Sheet(data, _COLUMN_OF)
    sheet.require_a_table()
    rows = list(sheet.rows(problems))
    headings = _known_headings(rows)
    if "unit" not in headings:
        raise refusal("No column is headed “unit”, or there are no rows under it.")
    figures = _figures(rows, headings)
    units = list(units_counted_by(actor).select_related("site"))
    latest = today()
    order = _date_order({figure.month for figure in figures}, latest)

    counts: dict[tuple[Unit, date], int] = {}
    for figure in figures:
        row = figure.row
        if not row.value(figure.heading) or _is_total(row):
            continue
        try:
            unit = _find_unit(units, site=row[headings.get("site", "")], name=row[headings["unit"]])
            month = _parse_month(figure.month, order, latest)
            count = _parse_count(row[figure.heading])
            if counts.setdefault((unit, month), count) != count:
                raise ValueError(f"{unit} already has another figure for {month:%B %Y}.")
        except ValueError as error:
            problems.append(row.problem(figure.heading, str(error)))
    if problems:
        raise TableError(problems)
    save_bed_days(actor=actor, counts=counts)
    return len(counts)


def _known_headings(rows: list[Row]) -> dict[str, str]:
    """The file's heading for each column that it has."""
    if not rows:
        return {}
    known = [heading for heading in rows[0].cells if squash(heading) in _COLUMN_OF]
    return {_COLUMN_OF[squash(heading)]: heading for heading in known}


def _figures(rows: list[Row], headings: dict[str, str]) -> list[_Figure]:
    if "month" in headings and "bed-days" in headings:
        return [_Figure(row, headings["bed-days"], _month_of_row(row, headings)) for row in rows]
    months = [heading for heading in rows[0].cells if _is_month(heading)]
    if not months:
        raise refusal(
            "Head two columns “month” and “bed-days”, or give each month a column, such as “Mar 2026”."
        )
    return [_Figure(row, heading=month, month=month) for row in rows for month in months]


def _month_of_row(row: Row, headings: dict[str, str]) -> str:
    month = row[headings["month"]]
    year = row[headings.get("year", "")]
    return f"{month} {year}".strip()


def _is_month(heading: str) -> bool:
    has_year = re.search(r"\d\d", heading)
    is_sum = re.search("total|ytd", fold(heading))
    return bool(has_year and not is_sum)


def _is_total(row: Row) -> bool:
    return any(fold(cell) in _TOTALS for cell in row.cells.values())


def _date_order(months: set[str], latest: date) -> DateOrder | None:
    """Of 01/02/2026 and 01/03/2026, the part that is always 1 is the day."""
    firsts = set()
    seconds = set()
    for month in months:
        slashed = _SLASHED_DATE.fullmatch(month)
        if slashed:
            firsts.add(slashed["first"])
            seconds.add(slashed["second"])
    if firsts == {"1"} and len(seconds) > 1:
        return DateOrder.DAY_FIRST
    if seconds == {"1"} and len(firsts) > 1:
        return DateOrder.MONTH_FIRST
    return order_of(months, latest)


def _parse_month(text: str, order: DateOrder | None, latest: date) -> date:
    """The month's first day."""
    without_day = _MONTH_AND_YEAR.fullmatch(text)
    if without_day:
        short_year = without_day["year"][-2:]
        with suppress(ValueError):
            return parser.parse(f"20{short_year}-{without_day['month']}-01").date()
    return parse_moment(text, order, UTC, latest).day.replace(day=1)


def _find_unit(units: list[Unit], site: str, name: str) -> Unit:
    found = [unit for unit in units if squash(unit.name) == squash(name)]
    if squash(site):
        found = [unit for unit in found if squash(unit.site.name) == squash(site)]
    if len(found) > 1:
        raise ValueError(f"Which site is “{name}” at? Add a column headed “site”.")
    if not found:
        raise ValueError(f"None of your units is called “{name}”.")
    return found[0]


def _parse_count(text: str) -> int:
    number = _NUMBER.fullmatch(text)
    if number:
        whole = re.sub(r"\D", "", number["whole"])
        fraction = number["fraction"] or "0"
        count = round(float(f"{whole}.{fraction}"))
        if count <= BED_DAYS_A_MONTH:
            return count
    shown = text[:_LONGEST_NUMBER_SHOWN]
    raise ValueError(f"“{shown}” is not a number of bed-days from 0 to {BED_DAYS_A_MONTH:,}.")
