"""Bed-days from a spreadsheet: a row for each unit and month, or a column for each month."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, date

from dateutil import parser

from ontology.tables import Problem, Row, TableError, refusal
from ontology.text import fold, squash
from pse_reporting.accounts.models import Unit, today
from pse_reporting.accounts.permissions import Actor
from pse_reporting.exchange.spreadsheets.dates import DateOrder, order_of, read_moment
from pse_reporting.exchange.spreadsheets.sheets import Sheet
from pse_reporting.insights.trends.bed_days import save_bed_days, units_counted_by
from pse_reporting.limits import BED_DAYS_A_MONTH

_HEADINGS = {
    "site": ("site", "hospital", "sitename"),
    "unit": ("unit", "ward", "department", "unitname", "wardname"),
    "month": ("month", "period", "date"),
    "year": ("year",),
    "bed-days": ("beddays", "occupiedbeddays", "obd", "obds", "patientdays", "count"),
}
_TOTALS = {"total", "totals", "grand total"}
_MEANING = {alias: name for name, aliases in _HEADINGS.items() for alias in aliases}


def import_bed_days(*, actor: Actor, data: bytes) -> int:
    """Returns how many entries the file had. They replace those for the same unit and month."""
    problems: list[Problem] = []
    rows = list(Sheet(data, _MEANING).rows(problems))
    column = {_MEANING[squash(h)]: h for row in rows[:1] for h in row.cells if squash(h) in _MEANING}
    if "unit" not in column:
        raise refusal("No column is headed “unit”, or there are no rows under it.")
    cells = list(_cells(rows, column))
    units, counts = list(units_counted_by(actor).select_related("site")), dict[tuple[Unit, date], int]()
    now = today()
    order = _order({month for _, _, month in cells}, now)
    for row, heading, month in cells:
        if not row.value(heading) or not _TOTALS.isdisjoint(map(fold, row.cells.values())):
            continue
        try:
            key = _unit(units, row[column.get("site", "")], row[column["unit"]]), _month(month, order, now)
            if counts.setdefault(key, count := _count(row[heading])) != count:
                raise ValueError(f"{key[0]} already has another figure for {key[1]:%B %Y}.")
        except ValueError as error:
            problems.append(row.problem(heading, str(error)))
    if problems:
        raise TableError(problems)
    save_bed_days(actor=actor, counts=counts)
    return len(counts)


def _cells(rows: list[Row], column: dict[str, str]) -> Iterator[tuple[Row, str, str]]:
    """Each figure's row, its heading, and its month as written."""
    if "month" in column and "bed-days" in column:
        for row in rows:
            yield row, column["bed-days"], f"{row[column['month']]} {row[column.get('year', '')]}".strip()
    elif months := [
        heading
        for heading in rows[0].cells
        if re.search(r"\d\d", heading) and not re.search("total|ytd", fold(heading))
    ]:
        yield from ((row, heading, heading) for row in rows for heading in months)
    else:
        raise refusal(
            "Head two columns “month” and “bed-days”, or give each month a column, such as “Mar 2026”."
        )


def _order(months: set[str], now: date) -> DateOrder | None:
    """Of 01/02/2026 and 01/03/2026, the part that never changes is the day."""
    parts = [found.groups() for month in months if (found := re.fullmatch(r"0?(\d+)/0?(\d+)/\d+", month))]
    for place, order in enumerate((DateOrder.DAY_FIRST, DateOrder.MONTH_FIRST)):
        if {each[place] for each in parts} == {"1"} and len({each[1 - place] for each in parts}) > 1:
            return order
    return order_of(months, now)


def _month(text: str, order: DateOrder | None, now: date) -> date:
    with suppress(ValueError):
        if short := re.fullmatch(r"([^\W\d]+|\d\d?)[ \-/.']+(20\d\d|(?<=[^\d][ \-/.'])\d\d)", text):
            return parser.parse(f"{int(short[2]) % 100 + 2000}-{short[1]}-01").date()
    return read_moment(text, order, UTC, now).day.replace(day=1)


def _unit(units: list[Unit], site: str, name: str) -> Unit:
    found = [u for u in units if squash(u.name) == squash(name) and squash(site) in ("", squash(u.site.name))]
    if len(found) > 1:
        raise ValueError(f"Which site is “{name}” at? Add a column headed “site”.")
    if not found:
        raise ValueError(f"None of your units is called “{name}”.")
    return found[0]


def _count(text: str) -> int:
    """Three digits after a mark are thousands; one or two are a fraction."""
    found = re.fullmatch(r"(\d{1,3}(?:[,. '\xa0\u202f]\d{3})+|\d{1,9})([.,](?:\d{1,2}|\d{4,}))?", text)
    count = round(float(re.sub(r"\D", "", found[1]) + (found[2] or "").replace(",", "."))) if found else -1
    if not 0 <= count <= BED_DAYS_A_MONTH:
        raise ValueError(f"“{text[:50]}” is not a number of bed-days from 0 to {BED_DAYS_A_MONTH:,}.")
    return count
