"""The facts of some events that charts count by, read in one query."""

from collections import Counter
from dataclasses import dataclass, fields
from datetime import date
from typing import Self

import numpy as np
from django.db.models import F, QuerySet

from pse_reporting.events.models import Event
from pse_reporting.events.places.choosing import PlacedBy
from pse_reporting.events.selection import DatedBy
from pse_reporting.insights.columns import Ordinal, columns_of, count_by_day
from pse_reporting.insights.periods import Period
from similarity.space import Integers, Mask


@dataclass(frozen=True)
class EventTable:
    """Each array has a place for every event. Days are ordinals, and what an event lacks is 0."""

    ids: Integers
    days: Integers
    unit_ids: Integers
    filed_on: Integers
    triaged_on: Integers
    closed_on: Integers

    @classmethod
    def of(
        cls,
        events: QuerySet[Event],
        dated_by: DatedBy = DatedBy.HAPPENED,
        placed_by: PlacedBy = PlacedBy.FOUND,
    ) -> Self:
        """Each event has the day and the unit that it counts by."""
        columns = columns_of(
            events,
            "pk",
            Ordinal(dated_by.day),
            placed_by.unit_through(F),
            Ordinal("filed_on"),
            Ordinal("triaged_on"),
            Ordinal("closed_on"),
        )
        return cls(*columns)

    def where(self, is_wanted: Mask) -> Self:
        return type(self)(*(getattr(self, column.name)[is_wanted] for column in fields(self)))

    def within(self, period: Period) -> Self:
        return self.where((self.days >= period.since.toordinal()) & (self.days <= period.until.toordinal()))

    def count_by_day(self) -> Counter[date]:
        return count_by_day(self.days)

    def unit_ids_of(self, event_ids: Integers) -> Integers:
        """Those of some of its events, in their order."""
        by_id = np.argsort(self.ids)
        return self.unit_ids[by_id[np.searchsorted(self.ids, event_ids, sorter=by_id)]]
