"""A trend, with its control limits and its signals in words."""

from dataclasses import dataclass, replace
from datetime import date

from patterns.control import ENOUGH_POINTS, USUAL_RUN, ChartKind, Rule, Signal, control_chart

_FEWEST_POINTS = 3
_WHY = {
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
    filter: dict[str, str]  # added to the chart's own filter, it lists those events
    unfinished: bool = False  # drawn, but not in the limits
    exposure: float = 1
    lower: float | None = None
    upper: float | None = None
    signal: bool = False


@dataclass(frozen=True)
class Trend:
    measure: str
    points: list[Point]
    kind: ChartKind | None = None
    centre: float | None = None
    signals: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True)
class Charting:
    kind: ChartKind | None = None  # None for the one that suits
    limits_until: date | None = None
    run: int = USUAL_RUN


def _judged(measure: str, points: list[Point], kind: ChartKind, how: Charting) -> Trend:
    places = [n for n, point in enumerate(points) if not point.unfinished]
    whole = [points[n] for n in places]
    baseline = sum(point.day <= (how.limits_until or date.max) for point in whole)
    if baseline < _FEWEST_POINTS or not any(point.value for point in whole[:baseline]):
        return Trend(measure, points, notes=("There is too little here to set limits.",))
    chart = control_chart(
        kind,
        [point.value * point.exposure for point in whole],
        [point.exposure for point in whole],
        baseline=baseline,
        run=how.run,
    )
    signalled, points = {n for signal in chart.signals for n in signal.points}, list(points)
    for n, place in enumerate(places):
        limits = float(chart.lower[n]), float(chart.upper[n])
        points[place] = replace(points[place], lower=limits[0], upper=limits[1], signal=n in signalled)
    notes = [_WHY[kind]]
    if baseline < ENOUGH_POINTS:
        notes.append(f"The limits rest on only {baseline} points. Treat them as a first guess.")
    latest_first = sorted(chart.signals, key=lambda signal: -signal.points[-1])
    sentences = tuple(_in_words(signal, [whole[n] for n in signal.points]) for signal in latest_first)
    return Trend(measure, points, kind, chart.centre, sentences, tuple(notes))


def _in_words(signal: Signal, points: list[Point]) -> str:
    when = " to ".join(dict.fromkeys([points[0].label, points[-1].label]))
    side, limit = ("above", "upper") if signal.is_up else ("below", "lower")
    return {
        Rule.OUTSIDE: f"{when}: {side} the {limit} limit, which chance alone would rarely do.",
        Rule.SHIFT: f"{when}: {len(points)} in a row {side} the average, so the level has shifted.",
        Rule.DRIFT: f"{when}: {len(points)} in a row {'rising' if signal.is_up else 'falling'}.",
        Rule.NEAR_LIMIT: f"{when}: two of three close to the {limit} limit, an early sign of change.",
    }[signal.rule]
