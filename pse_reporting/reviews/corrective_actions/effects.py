"""Whether a fix held: the events that a corrective action should prevent, before and after it was done."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from django.db.models import QuerySet, prefetch_related_objects

from patterns.fixes import PERIODS_LEFT_OUT, Effect, Period, judge_fix
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.remembering import remembering
from pse_reporting.reviews.corrective_actions.daily_counts import DailyCounts
from pse_reporting.reviews.models import Action
from similarity.space import Integers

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

    @classmethod
    def of(cls, action: Action, done_on: date) -> "_Calendar":
        start = done_on + _ONE_DAY
        prompted_on = action.review.started_on if action.review else action.decided_on
        left_out_from = min(prompted_on, done_on) - PERIODS_LEFT_OUT * PERIOD
        return cls(start, first_left_out=(left_out_from - start) // PERIOD)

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

    def judged_days(self) -> tuple[date, date]:
        """The first of them, and the day after the last."""
        numbers = self.judged_numbers()
        return self.first_day_of(numbers.start), self.first_day_of(numbers.start + len(numbers))


@dataclass(frozen=True)
class Outcome:
    effect: Effect
    bars: list[Bar]


def outcome_of(action: Action, viewer: Actor) -> Outcome | None:
    """None until the action is done and says which events it should prevent."""
    if not action.done_on:
        return None
    return outcomes_of([action], visible_to(viewer)).get(action.pk)


@remembering()
def outcomes_of(actions: Collection[Action], events: QuerySet[Event]) -> dict[int, Outcome]:
    """By id, for those that have one, as these events show it. It takes a few queries for all of them."""
    prefetch_related_objects(list(actions), "terms")
    calendars = {
        action: _Calendar.of(action, action.done_on)
        for action in actions
        if action.done_on and action.terms.all()
    }
    if not calendars:
        return {}
    first_days, days_after = zip(*(calendar.judged_days() for calendar in calendars.values()), strict=True)
    counts = DailyCounts(calendars, events, since=min(first_days), before=max(days_after))
    return {action.pk: _outcome(_bars(action, counts, calendar)) for action, calendar in calendars.items()}


def _outcome(bars: list[Bar]) -> Outcome:
    before = [bar.counts for bar in bars if bar.role == BarRole.BEFORE]
    after = [bar.counts for bar in bars if bar.role == BarRole.AFTER]
    return Outcome(judge_fix(before, after), bars)


def _bars(action: Action, counts: DailyCounts, calendar: _Calendar) -> list[Bar]:
    numbers = calendar.judged_numbers()
    judged = slice(*map(counts.place_of, calendar.judged_days()))

    def by_period(daily: Integers) -> Counter[int]:
        totals = daily[judged].reshape(-1, PERIOD.days).sum(axis=1).tolist()
        return Counter({number: total for number, total in zip(numbers, totals, strict=True) if total})

    aimed_at = by_period(counts.aimed_at_by(action))
    # The units' own reporting is the better yardstick, where there is enough of it.
    reports = by_period(counts.on_the_units_of(action))
    if (reports - aimed_at).total() < _ENOUGH_REPORTS_A_PERIOD * len(numbers):
        reports = by_period(counts.everywhere)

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
