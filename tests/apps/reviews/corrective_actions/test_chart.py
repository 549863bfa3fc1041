"""Where the parts of the before-and-after chart go."""

from datetime import date

from patterns.fixes import Period, judge_fix
from pse_reporting.reviews.corrective_actions.chart import chart_of
from pse_reporting.reviews.corrective_actions.effects import Bar, BarRole, Outcome


def outcome_with(*, before, after):
    day = date(2024, 1, 1)
    bars = [
        Bar(day, day, BarRole.BEFORE, Period(before, 10)),
        Bar(day, day, BarRole.AFTER, Period(after, 10)),
    ]
    return Outcome(judge_fix([], []), bars)


def test_the_done_line_falls_between_the_bars_before_and_after():
    chart = chart_of(outcome_with(before=4, after=2))
    assert chart.bars[0].middle < chart.done_at < chart.bars[1].middle


def test_half_as_many_events_reach_half_as_high():
    tallest, empty = chart_of(outcome_with(before=4, after=0)).bars
    half = chart_of(outcome_with(before=4, after=2)).bars[1]
    assert half.top == (tallest.top + empty.top) / 2


def test_there_is_no_chart_without_periods():
    assert chart_of(Outcome(judge_fix([], []), [])) is None
