"""The count and the rate of one selection, which is one line of an answer."""

from dataclasses import dataclass

from pse_reporting.accounts.models import User
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.bed_day_table import BedDayTable
from pse_reporting.insights.trends.event_table import EventTable
from pse_reporting.insights.trends.period_rates import Rate, rate_in
from pse_reporting.insights.trends.rate_units import units_covered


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
