"""How often something like an event has happened, over every close match and not only those in its list."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

import numpy as np

from pse_reporting.accounts.models import User
from pse_reporting.events.harm import is_graded, is_worse, worst
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.search.index import Index
from similarity.space import Integers


@dataclass(frozen=True)
class WorstOutcome:
    """The worst harm among some events, how many had it, and the latest of those."""

    count: int
    latest: Event
    is_exceeded: bool  # The event that they are like had worse harm still.


@dataclass(frozen=True)
class TrackRecord:
    """The events that are like one which happened on `day`."""

    day: date | None
    count: int
    count_by_day: Counter[date]
    worst_outcome: WorstOutcome | None

    @property
    def before(self) -> int:
        return sum(count for day, count in self.count_by_day.items() if self.day and day < self.day)

    @property
    def on_the_day(self) -> int:
        return self.count_by_day[self.day] if self.day else 0

    @property
    def since(self) -> int:
        return sum(count for day, count in self.count_by_day.items() if self.day and day > self.day)

    @property
    def undated(self) -> int:
        return self.count - self.count_by_day.total()

    @property
    def first_day(self) -> date | None:
        return min(self.count_by_day, default=None)


def track_record(user: User, event: Event, index: Index, rows: Integers) -> TrackRecord:
    """`rows` are the event's precedents in the index, and must be ones that the user may see."""
    # A linked report and the event that it counts as are one happening.
    rows = rows[index.event_ids(rows) != event.duplicate_of_id]
    ordinals, counts = np.unique(index.days(rows), return_counts=True)
    count_by_day = Counter[date]()
    for ordinal, count in zip(ordinals.tolist(), counts.tolist(), strict=True):
        if ordinal >= date.min.toordinal():
            count_by_day[date.fromordinal(ordinal)] = count
    return TrackRecord(event.day, len(rows), count_by_day, _worst_outcome(user, event, index, rows))


def _worst_outcome(user: User, event: Event, index: Index, rows: Integers) -> WorstOutcome | None:
    harm = worst("", *index.harms(rows))
    if not is_graded(harm):
        return None
    as_bad = rows[index.with_harm([harm])[rows]]
    latest_row = as_bad[np.argmax(index.days(as_bad))]
    latest = visible_to(user).filter(pk=index.event_id(latest_row)).first()
    if latest is None:
        return None
    return WorstOutcome(len(as_bad), latest, is_exceeded=is_worse(event.harm, than=harm))
