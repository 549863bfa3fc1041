"""The small chart of when an event's precedents happened."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from pse_reporting.matching.search.queries import TrackRecord

_FEWEST_BARS = 12
_MOST_BARS = 36
_MONTHS_A_YEAR = 12
_MONTHS_IN = {"month": 1, "quarter": 3, "year": _MONTHS_A_YEAR}
_FULL_HEIGHT = 100
_LEAST_HEIGHT = 3  # So that a period with nothing still has its place.


@dataclass(frozen=True)
class Bar:
    start: date
    count: int
    height: int
    has_this_event: bool


@dataclass(frozen=True)
class RecordChart:
    period: str
    bars: list[Bar]

    @property
    def highest(self) -> int:
        return max(bar.count for bar in self.bars)


def record_chart(record: TrackRecord, today: date) -> RecordChart | None:
    """It runs up to today, and reaches back to the first precedent with longer periods if need be."""
    if not record.count_by_day:
        return None
    days = [*record.count_by_day, record.day or today, today]
    period = _shortest_period_that_fits(min(days), max(days))
    months = _MONTHS_IN[period]

    counts = Counter[int]()
    for day, count in record.count_by_day.items():
        counts[_period_number(day, months)] += count
    own_number = _period_number(record.day, months) if record.day else None
    last = _period_number(max(days), months)
    first = min(_period_number(min(days), months), last - _FEWEST_BARS + 1)
    highest = max(counts.values())

    bars = []
    for number in range(first, last + 1):
        year, months_into_it = divmod(number * months, _MONTHS_A_YEAR)
        bar = Bar(
            start=date(year, months_into_it + 1, 1),
            count=counts[number],
            height=max(round(_FULL_HEIGHT * counts[number] / highest), _LEAST_HEIGHT),
            has_this_event=number == own_number,
        )
        bars.append(bar)
    return RecordChart(period, bars)


def _shortest_period_that_fits(first: date, last: date) -> str:
    for period, months in _MONTHS_IN.items():
        if _period_number(last, months) - _period_number(first, months) < _MOST_BARS:
            return period
    return "year"


def _period_number(day: date, months: int) -> int:
    return (day.year * _MONTHS_A_YEAR + day.month - 1) // months
