"""What stands beside a chart: its verdict, and the labels of its axes."""

from datetime import date

import pytest

from patterns.control import ChartKind
from pse_reporting.insights.trends.control_limits import Charting, Point, trend_with_limits
from pse_reporting.insights.trends.layout import lay_out_line_chart

STEADY = [20, 22, 18, 21, 19, 22, 18, 20, 21, 19, 22, 18]


def trend_of(values, kind=ChartKind.C):
    points = [Point(date(2026, 1, 1), str(number), value, value, {}) for number, value in enumerate(values)]
    return trend_with_limits("Events", points, kind, Charting())


@pytest.mark.parametrize(
    ("values", "verdict"),
    [
        ([1, 2], "Too little to judge"),
        (STEADY, "Ordinary variation"),
        ([*STEADY, 45], "Up, beyond chance"),
        ([*STEADY, 1], "Down, beyond chance"),
        ([*STEADY, 45, 20, 23, 19], "Ordinary now, unusual earlier"),
    ],
)
def test_the_verdict_is_about_the_latest_points(values, verdict):
    assert trend_of(values).verdict == verdict


def test_a_long_gap_means_that_events_are_rarer():
    assert trend_of([*STEADY, 400], ChartKind.T).verdict == "Rarer than usual"


@pytest.mark.parametrize("length", [1, 3, 4, 13, 25, 300])
def test_a_phone_gets_a_few_dates_that_end_with_the_last(length):
    chart = lay_out_line_chart(trend_of([5] * length), str)
    on_a_phone = [label.mark for label in chart.date_labels if label.least_width == "narrow"]
    assert min(length, 2) <= len(on_a_phone) <= 3
    assert on_a_phone[-1] is chart.marks[-1]
    assert len(chart.date_labels) <= 12


def test_an_axis_of_counts_has_only_whole_numbers():
    assert [tick.label for tick in lay_out_line_chart(trend_of([0, 1]), str).ticks] == list("01234")
