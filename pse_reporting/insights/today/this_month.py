"""This month's reports, beside those of the months before."""

from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from statistics import median_high

from django.db.models import Count

from pse_reporting.accounts.models import User, today
from pse_reporting.events.models import Harm, Kind
from pse_reporting.events.scales.in_use import serious_harm_in_a_sentence
from pse_reporting.events.selection import DatedBy, Selection
from pse_reporting.insights.periods import months_on

_EARLIER_MONTHS = 12
_FEWEST_MONTHS_FOR_A_USUAL = 3


@dataclass(frozen=True)
class MonthFigure:
    """Without enough earlier months, it has no usual values."""

    label: str
    selection: Selection
    by_month: list[int]  # This month is the last.
    usual_by_now: int | None
    usual_in_a_month: int | None

    @property
    def count(self) -> int:
        return self.by_month[-1]

    @property
    def usual_in_words(self) -> str:
        if self.usual_by_now is None:
            return "Too early to say what is usual"
        return f"Usually {self.usual_by_now:,} by now, and {self.usual_in_a_month:,} in a month"


def this_month(user: User) -> list[MonthFigure]:
    """It goes by the day of the report, since this month's events have not all been reported yet."""
    day = today()
    month = Selection(dated_by=DatedBy.REPORTED, since=day.replace(day=1), until=day)
    selections = {
        "Events reported": month,
        "Near misses": replace(month, kinds=(Kind.NEAR_MISS,)),
        "With any harm": replace(month, least_harm=Harm.MILD),
        f"With {serious_harm_in_a_sentence()}": replace(month, least_harm=Harm.MODERATE),
    }
    months = [months_on(day, -ago) for ago in range(_EARLIER_MONTHS + 1, 0, -1)]
    counts = _counts_by_day(user, list(selections.values()), months[0], day)
    first_report = min(counts[0], default=day)
    # The month of the first report may have begun before the hospital started to report.
    whole_months = [each for each in months if each >= first_report.replace(day=1)][1:]
    return [
        _figure(label, selection, by_day, whole_months, day)
        for (label, selection), by_day in zip(selections.items(), counts, strict=True)
    ]


def _counts_by_day(user: User, selections: list[Selection], since: date, until: date) -> list[Counter[date]]:
    """For each selection, whatever its own days. One query serves them all."""
    year = Selection(dated_by=DatedBy.REPORTED, since=since, until=until)
    columns = [Count("pk", filter=selection.between(None, None).condition(user)) for selection in selections]
    named_columns = {f"count_{number}": column for number, column in enumerate(columns)}
    rows = year.events_for(user).order_by().values_list(DatedBy.REPORTED.day).annotate(**named_columns)

    counters: list[Counter[date]] = [Counter() for _ in selections]
    for day, *counts in rows:
        for counter, count in zip(counters, counts, strict=True):
            counter[day] = count
    return counters


def _figure(
    label: str, selection: Selection, by_day: Counter[date], earlier_months: list[date], day: date
) -> MonthFigure:
    in_whole: Counter[date] = Counter()
    by_this_day: Counter[date] = Counter()
    for reported_on, count in by_day.items():
        in_whole[reported_on.replace(day=1)] += count
        if reported_on.day <= day.day:
            by_this_day[reported_on.replace(day=1)] += count

    def usual(by_month: Counter[date]) -> int | None:
        if len(earlier_months) < _FEWEST_MONTHS_FOR_A_USUAL:
            return None
        return median_high(by_month[month] for month in earlier_months)

    by_month = [in_whole[month] for month in [*earlier_months, day.replace(day=1)]]
    return MonthFigure(label, selection, by_month, usual(by_this_day), usual(in_whole))
