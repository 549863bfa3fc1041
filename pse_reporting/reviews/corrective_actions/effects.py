"""Whether a fix held: the events that a corrective action should prevent, before and after it was done."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from django.db.models import Count, QuerySet

from patterns.fixes import PERIODS_LEFT_OUT, Effect, Period, judge_fix
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.reviews.corrective_actions.aims import should_prevent
from pse_reporting.reviews.models import Action

PERIOD = timedelta(days=30)
PERIODS_BEFORE = 24
PERIODS_AFTER = 24
_ENOUGH_REPORTS_A_PERIOD = 10
_ONE_DAY = timedelta(days=1)


class BarRole(StrEnum):
    BEFORE = "before"
    LEFT_OUT = "left-out"  # The rise that prompts a review tends to fall by itself.
    AFTER = "after"


@dataclass(frozen=True)
class Bar:
    first: date
    last: date
    role: BarRole
    counts: Period


@dataclass(frozen=True)
class _Calendar:
    """Numbered periods. Period 0 starts on the day after the action was done."""

    start: date
    first_left_out: int

    def number_of(self, day: date) -> int:
        return (day - self.start) // PERIOD

    def first_day_of(self, number: int) -> date:
        return self.start + number * PERIOD

    def role_of(self, number: int) -> BarRole:
        if number >= 0:
            return BarRole.AFTER
        return BarRole.BEFORE if number < self.first_left_out else BarRole.LEFT_OUT

    def judged_numbers(self) -> range:
        """The period that is still running is not judged."""
        first = self.first_left_out + PERIODS_LEFT_OUT - PERIODS_BEFORE
        return range(first, min(self.number_of(today()), PERIODS_AFTER))

    def count_by_period(self, events: QuerySet[Event]) -> Counter[int]:
        counts: Counter[int] = Counter()
        for day, count in events.order_by().values_list("day").annotate(Count("pk")):
            counts[self.number_of(day)] += count
        return counts


@dataclass(frozen=True)
class Outcome:
    effect: Effect
    bars: list[Bar]


def outcome_of(action: Action, viewer: Actor) -> Outcome | None:
    """None until the action is done and says which events it should prevent."""
    if not action.terms.all() or not action.done_on:
        return None
    start = action.done_on + _ONE_DAY
    prompted_on = action.review.started_on if action.review else action.decided_on
    left_out_from = min(prompted_on, action.done_on) - PERIODS_LEFT_OUT * PERIOD
    calendar = _Calendar(start, first_left_out=(left_out_from - start) // PERIOD)
    bars = _bars(action, viewer, calendar)
    before = [bar.counts for bar in bars if bar.role == BarRole.BEFORE]
    after = [bar.counts for bar in bars if bar.role == BarRole.AFTER]
    return Outcome(judge_fix(before, after), bars)


def _bars(action: Action, viewer: Actor, calendar: _Calendar) -> list[Bar]:
    numbers = calendar.judged_numbers()
    events = visible_to(viewer).filter(
        day__gte=calendar.first_day_of(numbers.start), day__lt=calendar.first_day_of(numbers.stop)
    )
    aimed_at = calendar.count_by_period(should_prevent(action, events))
    # The units' own reporting is the better yardstick, where there is enough of it.
    reports = calendar.count_by_period(events.filter(unit__in=action.units.all()))
    if (reports - aimed_at).total() < _ENOUGH_REPORTS_A_PERIOD * len(numbers):
        reports = calendar.count_by_period(events)

    first_with_reports = min(reports, default=0)
    bars = []
    for number in numbers:
        if number >= first_with_reports:
            bar = Bar(
                first=calendar.first_day_of(number),
                last=calendar.first_day_of(number + 1) - _ONE_DAY,
                role=calendar.role_of(number),
                counts=Period(aimed_at[number], reports[number] - aimed_at[number]),
            )
            bars.append(bar)
    return bars
