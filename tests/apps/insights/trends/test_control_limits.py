from datetime import date

import pytest

from patterns.control import ChartKind
from pse_reporting.insights.trends.control_limits import Charting, Point, trend_with_limits

BASELINE = [105, 95, 105, 95]


@pytest.mark.parametrize(
    ("later", "sentence"),
    [
        ([50], "Day 5: below the lower limit, which chance alone would rarely do."),
        (
            [101, 103, 102, 104, 101, 103, 102],
            "Day 5 to Day 11: 7 in a row above the average, so the level has shifted.",
        ),
        ([97, 98, 99, 101, 102, 103], "Day 4 to Day 10: 7 in a row rising."),
        ([125, 103, 124], "Day 5 to Day 7: two of three close to the upper limit, an early sign of change."),
    ],
)
def test_each_signal_is_put_into_words(later, sentence):
    points = [
        Point(date(2026, 1, day), f"Day {day}", value=count, events=count, filter={})
        for day, count in enumerate([*BASELINE, *later], start=1)
    ]
    charting = Charting(limits_until=date(2026, 1, len(BASELINE)))
    assert trend_with_limits("Events", points, ChartKind.C, charting).signals == (sentence,)
