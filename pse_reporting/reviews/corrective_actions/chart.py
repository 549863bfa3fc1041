"""Where the parts of a corrective action's before-and-after chart go, in an SVG of 600 by 190."""

from dataclasses import dataclass
from datetime import date

from pse_reporting.reviews.corrective_actions.effects import Bar, BarRole, Outcome

_LEFT = 30
_WIDTH = 560
_BASELINE = 160
_HEIGHT = 130
_BAR_SHARE_OF_ITS_SLOT = 0.8


@dataclass(frozen=True)
class PlacedBar:
    bar: Bar
    middle: float
    top: float


@dataclass(frozen=True)
class OutcomeChart:
    bars: list[PlacedBar]
    bar_width: float
    tallest: int  # The count at the top of the scale.
    done_at: float  # The line that marks when the action was done.
    first_day: date
    last_day: date


def chart_of(outcome: Outcome) -> OutcomeChart | None:
    """None where there are no periods to draw."""
    bars = outcome.bars
    if not bars:
        return None
    slot_width = _WIDTH / len(bars)
    tallest = max(1, *(bar.counts.events for bar in bars))
    placed = []
    for slot, bar in enumerate(bars):
        middle = _LEFT + slot_width * (slot + 0.5)
        top = _BASELINE - _HEIGHT * bar.counts.events / tallest
        placed.append(PlacedBar(bar, middle, top))
    slots_until_done = sum(bar.role != BarRole.AFTER for bar in bars)
    return OutcomeChart(
        bars=placed,
        bar_width=slot_width * _BAR_SHARE_OF_ITS_SLOT,
        tallest=tallest,
        done_at=_LEFT + slot_width * slots_until_done,
        first_day=bars[0].first,
        last_day=bars[-1].last,
    )
