"""Small counts, short gaps, waits and ties, on which the rules for normal data would go wrong."""

import numpy as np
import pytest

from patterns.control import ChartKind, Rule, control_chart, wait_chart

OF_COUNTS = [ChartKind.C, ChartKind.U, ChartKind.XMR]


def rules_of(chart):
    return [signal.rule for signal in chart.signals]


@pytest.mark.parametrize("kind", OF_COUNTS)
@pytest.mark.parametrize("months", [12, 24, 240])
def test_one_event_alone_is_no_signal(kind, months):
    assert control_chart(kind, [0] * (months - 1) + [1]).signals == []


@pytest.mark.parametrize("kind", OF_COUNTS)
def test_a_few_scattered_events_are_no_signal(kind):
    assert control_chart(kind, [0] * 10 + [1, 1] + [0] * 11 + [1], [0.8] * 24).signals == []


@pytest.mark.parametrize("kind", OF_COUNTS)
def test_a_burst_of_a_rare_event_is_a_signal(kind):
    assert rules_of(control_chart(kind, [0, 0, 0, 1] * 3 + [5] + [0, 0, 1, 0] * 3)) == [Rule.OUTSIDE]


def test_a_year_without_a_monthly_event_is_a_shift():
    chart = control_chart(ChartKind.C, [1, 2, 0, 1, 2, 1, 1, 2, 1, 0, 2, 1] + [0] * 12)
    assert [(signal.rule, signal.is_up) for signal in chart.signals] == [(Rule.SHIFT, False)]


def test_two_events_on_one_day_are_no_signal():
    chart = control_chart(ChartKind.T, [12, 20, 9, 15, 30, 0, 14, 22, 8, 17, 11, 25])
    assert chart.values[5] == 0
    assert chart.lower[5] == 0
    assert chart.signals == []


def test_a_flurry_of_a_rare_event_is_a_signal_on_a_t_chart():
    chart = control_chart(ChartKind.T, [40, 25, 61, 33, 50, 28, 45, 70, 0, 1, 0, 2, 0, 1, 3])
    assert (Rule.SHIFT, False) in [(signal.rule, signal.is_up) for signal in chart.signals]


def test_a_repeated_value_does_not_end_a_falling_run():
    chart = control_chart(ChartKind.C, [104, 103, 102, 102, 101, 99, 98, 97])
    assert [(signal.rule, signal.points, signal.is_up) for signal in chart.signals] == [
        (Rule.DRIFT, [0, 1, 2, 4, 5, 6, 7], False)
    ]


def test_a_repeated_value_does_not_add_to_a_run():
    assert control_chart(ChartKind.C, [104, 103, 102, 102, 99, 98, 97]).signals == []


@pytest.mark.parametrize(
    ("later", "found"),
    [([101, 103, 102, 100, 104, 101, 103, 102], [Rule.SHIFT]), ([101, 103, 102, 100, 104, 101, 103], [])],
)
def test_a_point_on_the_centre_line_neither_ends_a_shift_nor_adds_to_it(later, found):
    assert rules_of(control_chart(ChartKind.C, [105, 95, 105, 95, *later], baseline=4)) == found


def test_a_wait_of_one_day_more_is_no_signal():
    assert wait_chart([3] * 15 + [4] + [3] * 8).signals == []


def test_a_much_longer_wait_is_a_signal():
    assert rules_of(wait_chart([3, 4, 3, 5, 4, 3, 4, 30])) == [Rule.OUTSIDE]


@pytest.mark.parametrize("events_a_month", [1.8, 10])
def test_most_t_charts_of_steady_events_have_no_signal(events_a_month):
    random = np.random.default_rng(1)
    signalled = 0
    for _ in range(200):
        days = np.sort(random.integers(0, 730, round(24 * events_a_month)))
        signalled += bool(control_chart(ChartKind.T, np.diff(days)).signals)
    assert signalled / 200 < 0.25
