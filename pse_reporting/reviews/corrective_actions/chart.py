"""Where the parts of a corrective action's before-and-after chart go.

Across, places are percentages, so that the chart fits any width and its words keep their size.
Down, they are pixels.
"""

from dataclasses import dataclass
from datetime import date
from statistics import fmean

from pse_reporting.reviews.corrective_actions.effects import Bar, BarRole, Outcome

_WIDTH = 100
_BASELINE = 160
_HEIGHT = 130
_BAR_SHARE_OF_ITS_SLOT = 0.8


@dataclass(frozen=True)
class PlacedBar:
    bar: Bar
    middle: float
    top: float
    left: float
    height: float


@dataclass(frozen=True)
class OutcomeChart:
    bars: list[PlacedBar]
    bar_width: float
    tallest: int  # The count at the top of the scale.
    done_at: float  # The line that marks when the action was done.
    first_day: date
    last_day: date
    average_before: float | None
    average_after: float | None


def chart_of(outcome: Outcome) -> OutcomeChart | None:
    """None where there are no periods to draw."""
    bars = outcome.bars
    if not bars:
        return None
    slot_width = _WIDTH / len(bars)
    bar_width = slot_width * _BAR_SHARE_OF_ITS_SLOT
    tallest = max(1, *(bar.counts.events for bar in bars))
    placed = []
    for slot, bar in enumerate(bars):
        middle = slot_width * (slot + 0.5)
        height = _HEIGHT * bar.counts.events / tallest
        placed.append(PlacedBar(bar, middle, _BASELINE - height, middle - bar_width / 2, height))
    slots_until_done = sum(bar.role != BarRole.AFTER for bar in bars)
    return OutcomeChart(
        bars=placed,
        bar_width=bar_width,
        tallest=tallest,
        done_at=slot_width * slots_until_done,
        first_day=bars[0].first,
        last_day=bars[-1].last,
        average_before=_average(bars, BarRole.BEFORE),
        average_after=_average(bars, BarRole.AFTER),
    )


def _average(bars: list[Bar], role: BarRole) -> float | None:
    counts = [bar.counts.events for bar in bars if bar.role == role]
    return fmean(counts) if counts else None
