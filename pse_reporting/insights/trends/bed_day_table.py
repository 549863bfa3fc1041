"""The bed-days that divide a rate, and which events they let it count."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from typing import Self

import numpy as np
from django.db.models import QuerySet

from pse_reporting.accounts.models import Unit
from pse_reporting.insights.columns import Ordinal, columns_of, count_by_day, months_of
from pse_reporting.insights.models import BedDays
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.event_table import EventTable
from similarity.space import Integers

_DAYS_IN_THE_CALENDAR = date.max.toordinal() + 1


@dataclass(frozen=True)
class BedDayTable:
    """Each array has a place for every entry. A month is the ordinal of its first day."""

    unit_ids: Integers
    months: Integers
    counts: Integers

    @classmethod
    def of(cls, units: QuerySet[Unit], period: Period) -> Self:
        entries = BedDays.objects.filter(unit__in=units, month__range=(period.month, period.until))
        return cls(*columns_of(entries, "unit", Ordinal("month"), "count"))

    def on(self, unit_ids: list[int]) -> Self:
        is_there = np.isin(self.unit_ids, unit_ids)
        return type(self)(self.unit_ids[is_there], self.months[is_there], self.counts[is_there])

    @property
    def distinct_unit_ids(self) -> list[int]:
        return list(np.unique(self.unit_ids).tolist())

    def sum_by_month(self) -> dict[date, int]:
        months, places = np.unique(self.months, return_inverse=True)
        sums = np.bincount(places, weights=self.counts).astype(int)
        return dict(zip(map(date.fromordinal, months.tolist()), sums.tolist(), strict=True))

    def count_by_month(self, events: EventTable) -> Counter[date]:
        """Only the events whose unit has bed-days for their month. `WithBedDays` lists the same."""
        months = months_of(events.days)
        has_bed_days = np.isin(_paired(events.unit_ids, months), _paired(self.unit_ids, self.months))
        return count_by_day(months[has_bed_days])


def _paired(unit_ids: Integers, months: Integers) -> Integers:
    """One number for each unit and month."""
    return unit_ids * _DAYS_IN_THE_CALENDAR + months
