"""The rate of events over a whole period."""

from dataclasses import dataclass

from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.bed_day_table import BedDayTable
from pse_reporting.insights.trends.event_table import EventTable
from pse_reporting.insights.trends.layout import written
from pse_reporting.insights.trends.tallies import PER_BED_DAYS, bed_days_in


@dataclass(frozen=True)
class Rate:
    """Its events are only those of the units and months that have bed-days."""

    events: int
    bed_days: int

    @property
    def per_thousand(self) -> float:
        return self.events * PER_BED_DAYS / self.bed_days

    @property
    def written(self) -> str:
        return written(self.per_thousand)


def rate_in(events: EventTable, bed_days: BedDayTable, period: Period) -> Rate | None:
    """The sum of the months of its chart of rates, so that the two agree."""
    by_month = bed_days.sum_by_month()
    total = round(sum(bed_days_in(month, by_month) for month in period.months()))
    return Rate(bed_days.count_by_month(events.within(period)).total(), total) if total else None
