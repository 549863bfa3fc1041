"""The count and the rate of one selection, which is one line of an answer."""

from dataclasses import dataclass

from pse_reporting.accounts.models import User
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.bed_day_table import BedDayTable
from pse_reporting.insights.trends.event_table import EventTable
from pse_reporting.insights.trends.layout import written
from pse_reporting.insights.trends.rate_units import units_covered
from pse_reporting.insights.trends.tallies import bed_days_in

_PER_BED_DAYS = 1_000


@dataclass(frozen=True)
class Rate:
    """Its events are only those of the units and months that have bed-days."""

    events: int
    bed_days: int

    @property
    def per_thousand(self) -> float:
        return self.events * _PER_BED_DAYS / self.bed_days

    @property
    def written(self) -> str:
        return written(self.per_thousand)


@dataclass(frozen=True)
class Row:
    label: str
    selection: Selection
    events: int
    rate: Rate | None = None


def counted(user: User, label: str, selection: Selection, *, with_rate: bool = False) -> Row:
    rate = rate_of(user, selection) if with_rate else None
    return Row(label, selection, selection.events_for(user).count(), rate)


def whole_period(user: User, selection: Selection) -> Period:
    """The selection's days, from the first event that the user sees and up to today."""
    archive = visible_to(user)
    since = selection.since
    first_day = selection.dated_by.first_day(archive)
    if since is None and first_day and first_day <= (selection.until or first_day):
        since = first_day.replace(day=1)
    return Period.of(archive, since, selection.until, selection.dated_by)


def table_of(user: User, selection: Selection) -> EventTable:
    return EventTable.of(selection.events_for(user), selection.dated_by, selection.placed_by)


def rate_of(user: User, selection: Selection) -> Rate | None:
    period = whole_period(user, selection)
    bed_days = BedDayTable.of(units_covered(selection, user), period)
    return rate_in(table_of(user, selection), bed_days, period)


def rate_in(events: EventTable, bed_days: BedDayTable, period: Period) -> Rate | None:
    """The sum of the months of its chart of rates, so that the two agree."""
    by_month = bed_days.sum_by_month()
    total = round(sum(bed_days_in(month, by_month) for month in period.months()))
    return Rate(bed_days.count_by_month(events.within(period)).total(), total) if total else None
