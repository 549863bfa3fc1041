"""Where things go in the charts of a study's results: across in percent, and down in pixels."""

from dataclasses import dataclass

from pse_reporting.studies.results import CaseResults
from pse_reporting.studies.term_pairs import SCALE
from pse_reporting.studies.term_results import RatedPair, TermResults

# The chart of random labelings has agreement, from 0 to 100%, along its axis.
_PERCENT_A_TICK = 20
_TALLEST_BAR = 110
_ROOM_FOR_BARS = 130
_ROOM_BELOW_AXIS = 40
_LINE_HEIGHT = 18
_FIRST_NAME_Y = 14
_TEXT_HEIGHT = 10
_NARROWEST_BAR = 0.3
_WIDEST_BAR = 5
# More cases give more distinct ratios, so each bar's width is this over the number of cases.
_WIDTH_SHARED_BY_BARS = 160
# Below this ratio, a method's name has no room to the left of its mark.
_RATIO_NEAR_THE_EDGE = 0.5

# The chart of term pairs has the mean rating across, and the default measure upwards.
_SCATTER_BOTTOM = 260
_SCATTER_HEIGHT = 250


@dataclass(frozen=True)
class Bar:
    """How many random labelings had one agreement ratio."""

    ratio: float
    count: int
    x: float
    top: float


@dataclass(frozen=True)
class Mark:
    """The upright line at one method's agreement, with its name."""

    name: str
    x: float
    top: int
    name_y: int
    name_is_to_the_right: bool


@dataclass(frozen=True)
class ChanceChart:
    """The methods' agreement, set against that of the random labelings."""

    mean_ratio: float
    height: int
    axis_y: int
    ticks_y: int
    caption_y: int
    bar_width: float
    bars: list[Bar]
    marks: list[Mark]
    ticks: list[int]


@dataclass(frozen=True)
class ScatterPoint:
    rated: RatedPair
    x: float
    y: float


def chance_chart(results: CaseResults) -> ChanceChart | None:
    """The chart, or None if no case has been judged."""
    if not results.methods:
        return None
    axis_y = _ROOM_FOR_BARS + _LINE_HEIGHT * len(results.methods)
    bar_width = _WIDTH_SHARED_BY_BARS / results.judged
    return ChanceChart(
        mean_ratio=float(results.by_chance.mean()),
        height=axis_y + _ROOM_BELOW_AXIS,
        axis_y=axis_y,
        ticks_y=axis_y + _LINE_HEIGHT,
        caption_y=axis_y + 2 * _LINE_HEIGHT,
        bar_width=round(max(_NARROWEST_BAR, min(_WIDEST_BAR, bar_width)), 1),
        bars=_bars(results, axis_y),
        marks=_marks(results),
        ticks=list(range(0, 101, _PERCENT_A_TICK)),
    )


def _bars(results: CaseResults, axis_y: int) -> list[Bar]:
    counts = results.labelings_by_ratio()
    greatest_count = max(counts.values())
    bars = []
    for ratio, count in counts.items():
        top = axis_y - _TALLEST_BAR * count / greatest_count
        bars.append(Bar(ratio, count, x=_x_of(ratio), top=round(top, 1)))
    return bars


def _marks(results: CaseResults) -> list[Mark]:
    """The best method's mark is the tallest, so that no line crosses a name on its left."""
    best_first = sorted(results.methods, key=lambda method: method.outcome.ratio, reverse=True)
    marks = []
    for line, method in enumerate(best_first):
        name_y = _FIRST_NAME_Y + _LINE_HEIGHT * line
        mark = Mark(
            name=method.label,
            x=_x_of(method.outcome.ratio),
            top=name_y - _TEXT_HEIGHT,
            name_y=name_y,
            name_is_to_the_right=method.outcome.ratio < _RATIO_NEAR_THE_EDGE,
        )
        marks.append(mark)
    return marks


def _x_of(ratio: float) -> float:
    return round(100 * ratio, 1)


def scatter_points(results: TermResults) -> list[ScatterPoint]:
    points = []
    for rated in results.rated:
        x = _x_of(rated.mean / SCALE)
        y = _SCATTER_BOTTOM - _SCATTER_HEIGHT * rated.pair.scores["default"]
        points.append(ScatterPoint(rated, x, round(y, 1)))
    return points
