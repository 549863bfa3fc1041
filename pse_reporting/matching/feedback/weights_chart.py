"""The chart of the weights page: each axis's share now, and a small line of its share over time."""

from collections.abc import Sequence
from dataclasses import dataclass

from pse_reporting.matching.feedback.weights import axis_questions, shares, weighted_axes, weights_history
from pse_reporting.matching.models import WeightSet

_MOVES_DRAWN = 200
# A line is drawn in an SVG of 200 by 40, with a margin of 2 above and below.
_WIDTH = 200
_BOTTOM = 38
_HEIGHT = 36


@dataclass(frozen=True)
class AxisLine:
    axis: str
    question: str
    percent_at_first: float
    percent_now: float
    points: str
    y_of_default_share: float


def axis_lines(current: WeightSet) -> list[AxisLine]:
    """A line for each axis, which starts at its default and ends at the set in force."""
    axes = weighted_axes()
    moves = reversed(weights_history()[:_MOVES_DRAWN])
    shares_over_time = [shares(weight_set, axes) for weight_set in [WeightSet(), *moves, current]]
    greatest_share = max(max(by_axis.values()) for by_axis in shares_over_time)

    lines = []
    for axis, question in axis_questions().items():
        own_shares = [by_axis[axis] for by_axis in shares_over_time]
        line = AxisLine(
            axis=axis,
            question=question,
            percent_at_first=100 * own_shares[0],
            percent_now=100 * own_shares[-1],
            points=_points(own_shares, greatest_share),
            y_of_default_share=_y_of(own_shares[0], greatest_share),
        )
        lines.append(line)
    return lines


def percentages(weight_set: WeightSet) -> list[float]:
    """Each axis's share as a percentage, in the order of the lines."""
    return [100 * share for share in shares(weight_set, weighted_axes()).values()]


def _points(own_shares: Sequence[float], greatest_share: float) -> str:
    steps = len(own_shares) - 1
    points = []
    for step, share in enumerate(own_shares):
        x = _WIDTH * step / steps
        y = _y_of(share, greatest_share)
        points.append(f"{x:.1f},{y}")
    return " ".join(points)


def _y_of(share: float, greatest_share: float) -> float:
    return round(_BOTTOM - _HEIGHT * share / greatest_share, 1)
