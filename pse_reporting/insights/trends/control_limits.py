"""A trend: points in time, with their control limits and their signals in words."""

from dataclasses import dataclass, replace
from datetime import date

from patterns.control import (
    ENOUGH_POINTS,
    USUAL_RUN,
    Chart,
    ChartKind,
    Rule,
    Signal,
    control_chart,
    wait_chart,
)

FEWEST_POINTS = 3
_LATEST_POINTS = 3

_TOO_LITTLE = "There is too little here to set limits."
_NOTE_BY_KIND = {
    ChartKind.C: "A c chart, for counts.",
    ChartKind.U: "A u chart, for rates. Its limits are wider in months with fewer bed-days.",
    ChartKind.XMR: "An XmR chart, whose limits come from how much the months differ from each other.",
    ChartKind.T: "A t chart, for rare events. Higher means longer without one.",
}


@dataclass(frozen=True)
class Point:
    day: date
    label: str
    value: float
    events: int
    filter: dict[str, str]  # Added to the chart's own filter, this lists the point's events.
    unfinished: bool = False  # Part of a month is drawn, but has no say in the limits.
    exposure: float = 1  # For a rate, this is what the count was divided by.
    lower: float | None = None
    upper: float | None = None
    signal: bool = False


@dataclass(frozen=True)
class Trend:
    measure: str
    points: list[Point]
    kind: ChartKind | None = None  # A trend with no limits has none.
    centre: float | None = None
    signals: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    is_latest_signal_up: bool = False

    @property
    def centre_is_an_average(self) -> bool:
        """That of a t chart is a usual gap, which is shorter than the mean."""
        return self.kind != ChartKind.T

    @property
    def is_unusual_now(self) -> bool:
        """Whether a signal reaches the last few whole points, or the part of a month after them."""
        latest = [*_finished(self.points)[-_LATEST_POINTS:], *self.points[-1:]]
        return any(point.signal for point in latest)

    @property
    def verdict(self) -> str:
        """A few words to stand beside the chart. None of them says whether that is good or bad."""
        if not self.signals:
            return "Ordinary variation" if self.kind else "Too little to judge"
        if not self.is_unusual_now:
            return "Ordinary now, unusual earlier"
        if self.kind == ChartKind.T:
            return "Rarer than usual" if self.is_latest_signal_up else "More often than usual"
        return "Up, beyond chance" if self.is_latest_signal_up else "Down, beyond chance"


@dataclass(frozen=True)
class Charting:
    """How the user wants a trend charted."""

    kind: ChartKind | None = None  # With none, the kind that suits the points is chosen.
    limits_until: date | None = None
    run: int = USUAL_RUN


def trend_with_limits(measure: str, points: list[Point], kind: ChartKind, charting: Charting) -> Trend:
    """Put counts, rates or the days between events on a control chart, if there are enough of them."""
    finished = _finished(points)
    baseline = _baseline(finished, charting)
    if not baseline:
        return Trend(measure, points, notes=(_TOO_LITTLE,))
    chart = control_chart(
        kind,
        values=[point.value * point.exposure for point in finished],
        exposure=[point.exposure for point in finished],
        baseline=baseline,
        run=charting.run,
    )
    return _on_chart(measure, points, chart, baseline)


def trend_of_waits(measure: str, points: list[Point], charting: Charting) -> Trend:
    """Put waits on a control chart, if there are enough of them."""
    finished = _finished(points)
    baseline = _baseline(finished, charting)
    if not baseline:
        return Trend(measure, points, notes=(_TOO_LITTLE,))
    chart = wait_chart([point.value for point in finished], baseline=baseline, run=charting.run)
    return _on_chart(measure, points, chart, baseline)


def _finished(points: list[Point]) -> list[Point]:
    return [point for point in points if not point.unfinished]


def _baseline(finished: list[Point], charting: Charting) -> int:
    """How many of the first points set the limits, or 0 if they are too few or all 0."""
    values = [point.value for point in finished if point.day <= (charting.limits_until or date.max)]
    return len(values) if len(values) >= FEWEST_POINTS and any(values) else 0


def _on_chart(measure: str, points: list[Point], chart: Chart, baseline: int) -> Trend:
    notes = [_NOTE_BY_KIND[chart.kind]]
    if baseline < ENOUGH_POINTS:
        notes.append(f"The limits rest on only {baseline} points. Treat them as a first guess.")
    latest_first = sorted(chart.signals, key=lambda signal: -signal.points[-1])
    return Trend(
        measure=measure,
        points=_with_limits(points, chart),
        kind=chart.kind,
        centre=chart.centre,
        signals=tuple(_in_words(signal, _finished(points), chart.kind) for signal in latest_first),
        notes=tuple(notes),
        is_latest_signal_up=bool(latest_first) and latest_first[0].is_up,
    )


def _with_limits(points: list[Point], chart: Chart) -> list[Point]:
    """The chart numbers only the finished points, so the others stay as they are."""
    signalled: set[int] = set()
    for signal in chart.signals:
        signalled.update(signal.points)

    points = list(points)
    finished_positions = [position for position, point in enumerate(points) if not point.unfinished]
    for number, position in enumerate(finished_positions):
        points[position] = replace(
            points[position],
            lower=float(chart.lower[number]),
            upper=float(chart.upper[number]),
            signal=number in signalled,
        )
    return points


def _in_words(signal: Signal, finished: list[Point], kind: ChartKind) -> str:
    first = finished[signal.points[0]].label
    last = finished[signal.points[-1]].label
    when = first if first == last else f"{first} to {last}"
    side = "above" if signal.is_up else "below"
    limit = "upper" if signal.is_up else "lower"
    direction = "rising" if signal.is_up else "falling"
    centre = "the usual gap" if kind == ChartKind.T else "the average"
    points_spanned = signal.points[-1] - signal.points[0] + 1
    ties = " (not counting ties)" if points_spanned > len(signal.points) else ""
    in_a_row = f"{len(signal.points)} in a row"
    match signal.rule:
        case Rule.OUTSIDE:
            return f"{when}: {side} the {limit} limit, which chance alone would rarely do."
        case Rule.SHIFT:
            return f"{when}: {in_a_row} {side} {centre}{ties}, so the level has shifted."
        case Rule.DRIFT:
            return f"{when}: {in_a_row} {direction}{ties}."
        case Rule.NEAR_LIMIT:
            return f"{when}: two of three close to the {limit} limit, an early sign of change."
