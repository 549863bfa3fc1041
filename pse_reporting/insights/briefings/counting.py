"""A figure in a briefing, with the selection that it counts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from django.db.models import Count, QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event
from pse_reporting.events.selection import Selection
from pse_reporting.limits import EVENTS_A_BRIEFING


@dataclass(frozen=True)
class Counted:
    selection: Selection
    events: QuerySet[Event]
    count: int

    @classmethod
    def of(cls, selection: Selection, reader: User) -> Self:
        events = selection.events_for(reader)
        return cls(selection, events, events.count())

    @classmethod
    def each_of(cls, selections: Sequence[Selection], reader: User) -> list[Self]:
        """In one pass over the events. The selections must all choose from the same archive."""
        found = [selection.events_for(reader) for selection in selections]
        counts = {
            f"count_{place}": Count("pk", filter=selection.condition(reader))
            for place, selection in enumerate(selections)
        }
        totals = selections[0].archive_for(reader).aggregate(**counts).values()
        return [cls(*each) for each in zip(selections, found, totals, strict=True)]

    @property
    def newest(self) -> QuerySet[Event]:
        """As many as a briefing can hold."""
        return newest_first(with_details(self.events))[:EVENTS_A_BRIEFING]

    @property
    def left_off(self) -> int:
        return max(self.count - EVENTS_A_BRIEFING, 0)
