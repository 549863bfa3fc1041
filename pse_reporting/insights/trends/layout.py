"""Where the marks of a chart go.

Distances across are in percent, so that text keeps its size on a phone, and distances down are in pixels.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10

from django.db.models import QuerySet

from pse_reporting.accounts.models import Unit
from pse_reporting.events.models import Event
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.breakdowns import Bar, Breakdown, HeatRow
from pse_reporting.insights.trends.control_limits import Point, Trend
from pse_reporting.insights.trends.overview import Overview
from pse_reporting.matching.text.mentions import commonest_mentions

# Every mark leads to its events. A layout names them by a filter's values, and this gives their address.
AddressOf = Callable[[Mapping[str, object]], str]

_FULL_WIDTH = 100
_TOP_Y = 12
_ZERO_Y = 190
_MOST_STEPS = 4
_USUAL_RADIUS = 3
_SIGNAL_RADIUS = 5
# How many dates fit under a chart of each width, the widest first. The style sheet hides the rest.
_MOST_LABELS_BY_WIDTH = {"wide": 12, "medium": 6, "narrow": 3}
_SHADES_IN_THE_WHOLE = 10
_DARKEST_SHADE = 4
_FIGURES_OF_A_SMALL_VALUE = 2


def written(value: float) -> str:
    """To one decimal place or, below 1, to two figures, so that only 0 reads as 0."""
    decimals = 1
    if 0 < value < 1:
        zeros_after_the_point = -1 - floor(log10(value))
        decimals = zeros_after_the_point + _FIGURES_OF_A_SMALL_VALUE
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class Mark:
    """A point of a line chart, with the column in which it stands."""

    point: Point
    left: float
    x: float
    right: float
    y: float
    limit_ys: list[float]
    url: str

    @property
    def written_value(self) -> str:
        return written(self.point.value)

    @property
    def written_limits(self) -> str:
        if self.point.lower is None or self.point.upper is None:
            return ""
        return f"{written(self.point.lower)} to {written(self.point.upper)}"

    @property
    def height_between_limits(self) -> float:
        return round(max(self.limit_ys) - min(self.limit_ys), 1)

    @property
    def radius(self) -> float:
        return _SIGNAL_RADIUS if self.point.signal else _USUAL_RADIUS

    @property
    def style(self) -> str:
        """The end of its class name in the style sheet."""
        if self.point.signal:
            return "signal"
        return "open" if self.point.unfinished else "point"

    @property
    def remark(self) -> str:
        """What follows its value, in the words that a pointer shows and a screen reader says."""
        if self.point.signal:
            return ", beyond chance"
        return ", part of a month" if self.point.unfinished else ""


@dataclass(frozen=True)
class Segment:
    start: Mark
    end: Mark

    @property
    def is_unfinished(self) -> bool:
        return self.start.point.unfinished or self.end.point.unfinished


@dataclass(frozen=True)
class Tick:
    label: str
    y: float


@dataclass(frozen=True)
class DateLabel:
    mark: Mark
    least_width: str  # It shows on a chart that is this wide, or wider.


@dataclass(frozen=True)
class LineChart:
    trend: Trend
    marks: list[Mark]
    column_width: float
    centre_y: float | None
    ticks: list[Tick]

    @property
    def has_part_of_a_month(self) -> bool:
        return any(point.unfinished for point in self.trend.points)

    @property
    def written_centre(self) -> str:
        if self.trend.centre is None:
            return ""
        centre = written(self.trend.centre)
        return f"{centre} on average" if self.trend.centre_is_an_average else f"usually about {centre}"

    @property
    def segments(self) -> list[Segment]:
        return [Segment(start, end) for start, end in pairwise(self.marks)]

    @property
    def date_labels(self) -> list[DateLabel]:
        """They are evenly spaced back from the last point. A wider chart keeps a narrower one's."""
        stride = ceil(len(self.marks) / _MOST_LABELS_BY_WIDTH["wide"]) or 1
        width_by_position = {}
        for width, most in _MOST_LABELS_BY_WIDTH.items():
            while len(self.marks) > most * stride:
                stride *= 2
            for position in range(len(self.marks) - 1, -1, -stride):
                width_by_position[position] = width
        return [
            DateLabel(self.marks[position], width) for position, width in sorted(width_by_position.items())
        ]


@dataclass(frozen=True)
class _Scale:
    """The upright axis, which rises from 0 in a few round steps."""

    step: float
    steps: int

    @classmethod
    def reaching(cls, tallest: float) -> "_Scale":
        power_of_ten = 10 ** floor(log10(tallest / _MOST_STEPS))
        round_steps = [power_of_ten * multiple for multiple in (1, 2, 5, 10)]
        step = next(step for step in round_steps if _MOST_STEPS * step >= tallest)
        return cls(step, steps=ceil(tallest / step))

    def y_of(self, value: float) -> float:
        height = (_ZERO_Y - _TOP_Y) * value / (self.steps * self.step)
        return round(_ZERO_Y - height, 1)

    def ticks(self) -> list[Tick]:
        values = [number * self.step for number in range(self.steps + 1)]
        return [Tick(f"{value:,g}", self.y_of(value)) for value in values]


def lay_out_line_chart(trend: Trend, address_of: AddressOf) -> LineChart:
    heights = [max(point.value, point.upper or 0) for point in trend.points]
    tallest = max(heights, default=0) or 1
    if all(point.value % 1 == 0 for point in trend.points):
        tallest = max(tallest, _MOST_STEPS)  # So that the axis shows no half of an event.
    scale = _Scale.reaching(tallest)
    column_width = _FULL_WIDTH / max(len(trend.points), 1)

    marks = []
    for column, point in enumerate(trend.points):
        limits = [limit for limit in (point.lower, point.upper) if limit is not None]
        marks.append(
            Mark(
                point=point,
                left=round(column * column_width, 2),
                x=round((column + 0.5) * column_width, 2),
                right=round((column + 1) * column_width, 2),
                y=scale.y_of(point.value),
                limit_ys=[scale.y_of(limit) for limit in limits],
                url=address_of(point.filter),
            )
        )
    return LineChart(
        trend=trend,
        marks=marks,
        column_width=round(column_width, 2),
        centre_y=None if trend.centre is None else scale.y_of(trend.centre),
        ticks=scale.ticks(),
    )


@dataclass(frozen=True)
class PlacedBar:
    bar: Bar
    width: float
    percent_so_far: float
    url: str


@dataclass(frozen=True)
class ParetoChart:
    bars: list[PlacedBar]


def lay_out_pareto_chart(breakdown: Breakdown, period: Period, address_of: AddressOf) -> ParetoChart:
    most = max((bar.events for bar in breakdown.bars), default=0) or 1
    bars = [
        PlacedBar(
            bar=bar,
            width=round(_FULL_WIDTH * bar.events / most, 1),
            percent_so_far=round(_FULL_WIDTH * bar.share_so_far, 1),
            url=address_of({**period.as_filter(), "terms": bar.term.pk}),
        )
        for bar in breakdown.bars
    ]
    return ParetoChart(bars)


@dataclass(frozen=True)
class ShadedCell:
    events: int
    shade: int
    url: str  # A cell with no events has none.


@dataclass(frozen=True)
class ShadedRow:
    unit: Unit
    events: int
    cells: list[ShadedCell]
    url: str


def lay_out_heat_map(breakdown: Breakdown, period: Period, address_of: AddressOf) -> list[ShadedRow]:
    """A row for each unit, with a cell for each bar of the Pareto chart."""
    rows = []
    for row in breakdown.rows:
        in_unit = {**period.as_filter(), "unit": row.unit.pk}
        cells = []
        for bar, count in zip(breakdown.bars, row.cells, strict=True):
            url = address_of({**in_unit, "terms": bar.term.pk}) if count else ""
            cells.append(ShadedCell(count, _shade(count, row), url))
        rows.append(ShadedRow(row.unit, row.events, cells, address_of(in_unit)))
    return rows


def _shade(count: int, row: HeatRow) -> int:
    """It follows the share of the unit's own events, so that a unit which reports more is not darker."""
    return min(ceil(_SHADES_IN_THE_WHOLE * count / row.events), _DARKEST_SHADE)


@dataclass(frozen=True)
class MentionBar:
    """A drug, device or condition, and how many of the events name it."""

    name: str
    kind: str
    events: int
    width: float
    url: str


def lay_out_mentions(events: QuerySet[Event], overview: Overview, address_of: AddressOf) -> list[MentionBar]:
    if not overview.breakdown.events:
        return []
    mentions = list(commonest_mentions(overview.period.within(events)))
    most = max((count for _, _, count in mentions), default=1)
    return [
        MentionBar(
            name=name,
            kind=kind,
            events=count,
            width=round(_FULL_WIDTH * count / most, 1),
            url=address_of({**overview.period.as_filter(), "mentions": name}),
        )
        for name, kind, count in mentions
    ]
