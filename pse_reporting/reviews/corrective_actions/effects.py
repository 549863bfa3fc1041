"""Whether a fix held: the events that a corrective action should prevent, before and after it was done."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

import numpy as np

from patterns.fixes import PERIODS_LEFT_OUT, Effect, Period, judge_fix
from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.visibility import scope_of
from pse_reporting.remembering import remembering
from pse_reporting.reviews.corrective_actions.aims import Aim, aims_of
from pse_reporting.reviews.corrective_actions.daily_counts import Counted, DailyCounts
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
    return outcomes_of([action], scope_of(viewer)).get(action.pk)


@remembering()
def outcomes_of(actions: Collection[Action], events: Counted) -> dict[int, Outcome]:
    """By id, for those that have one, as these events show it. It takes a few queries for all of them."""
    aims = aims_of(action for action in actions if action.done_on)
    calendars = {
        action.pk: _Calendar.of(action, action.done_on)
        for action in actions
        if action.done_on and aims[action.pk].planned_terms
    }
    if not calendars:
        return {}
    first_days, days_after = zip(*(calendar.judged_days() for calendar in calendars.values()), strict=True)
    counts = DailyCounts(aims.values(), events, since=min(first_days), before=max(days_after))
    return {pk: _outcome(_bars(aims[pk], counts, calendar)) for pk, calendar in calendars.items()}


def _outcome(bars: list[Bar]) -> Outcome:
    before = [bar.counts for bar in bars if bar.role == BarRole.BEFORE]
    after = [bar.counts for bar in bars if bar.role == BarRole.AFTER]
    return Outcome(judge_fix(before, after), bars)


def _bars(aim: Aim, counts: DailyCounts, calendar: _Calendar) -> list[Bar]:
    numbers = calendar.judged_numbers()
    judged = slice(*map(counts.place_of, calendar.judged_days()))

    def by_period(daily: Integers) -> Integers:
        return np.asarray(daily[judged].reshape(-1, PERIOD.days).sum(axis=1))

    aimed_at = by_period(counts.aimed_at_by(aim))
    reports = by_period(counts.everywhere)
    if aim.unit_ids:
        # The units' own reporting is the better yardstick, where there is enough of it.
        on_its_units = by_period(counts.on_the_units_of(aim))
        if (on_its_units - aimed_at).sum() >= _ENOUGH_REPORTS_A_PERIOD * len(numbers):
            reports = on_its_units

    periods = list(zip(numbers, aimed_at.tolist(), reports.tolist(), strict=True))
    first_with_reports = next((number for number, _, all_reports in periods if all_reports), 0)
    return [
        Bar(
            first=calendar.first_day_of(number),
            last=calendar.first_day_of(number + 1) - _ONE_DAY,
            role=calendar.role_of(number),
            counts=Period(events, all_reports - events),
        )
        for number, events, all_reports in periods
        if number >= first_with_reports
    ]
