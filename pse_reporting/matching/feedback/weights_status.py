"""What a list of similar cases says of the weights, and its picture of how they moved."""

from dataclasses import dataclass

from pse_reporting.matching.feedback.weights import axis_questions, current_weights, shares
from pse_reporting.matching.models import WeightSet

_SHIFTS_SHOWN = 4
_LONGEST_BAR = 50  # The picture is 100 wide, and its bars start in the middle.


@dataclass(frozen=True)
class Shift:
    """How one axis's share changed. Its bar runs right for a gain and left for a loss."""

    question: str
    percent_before: float
    percent_after: float
    bar_length: int

    @property
    def is_gain(self) -> bool:
        return self.percent_after > self.percent_before

    @property
    def bar_start(self) -> int:
        return _LONGEST_BAR if self.is_gain else _LONGEST_BAR - self.bar_length


@dataclass(frozen=True)
class WeightsStatus:
    frozen: bool
    last_move: WeightSet | None
    just_moved: bool
    shifts: list[Shift]

    @property
    def last_move_id(self) -> int:
        return self.last_move.pk if self.last_move else 0

    @property
    def is_news(self) -> bool:
        return self.just_moved and not self.frozen

    @property
    def sentence(self) -> str:
        if self.frozen:
            return "The weights are frozen. Votes still pin and rule out."
        if self.last_move is None:
            return "Your votes teach the ranking what matters in a match."
        if self.last_move.officer_id and self.just_moved:
            return "A safety officer has just changed what counts in a match"
        if self.last_move.officer_id:
            return "How a safety officer changed what counts in a match"
        if self.just_moved:
            return "Votes have just moved what counts in a match"
        return "How the latest votes changed what counts in a match"


def weights_status(seen_move_id: int | None = None) -> WeightsStatus:
    """`seen_move_id` is the status's `last_move_id` when the page that is asking was drawn."""
    frozen = current_weights().frozen
    moves = WeightSet.objects.filter(moved=True)
    last_two = list(moves[:2])
    if not last_two:
        return WeightsStatus(frozen=frozen, last_move=None, just_moved=False, shifts=[])
    move, *before = last_two
    just_moved = seen_move_id is not None and move.pk > seen_move_id
    if just_moved:
        before = list(moves.filter(pk__lte=seen_move_id)[:1])
    shifts = _greatest_shifts(before[0] if before else WeightSet(), move)
    return WeightsStatus(frozen=frozen, last_move=move, just_moved=just_moved, shifts=shifts)


def _greatest_shifts(old: WeightSet, new: WeightSet) -> list[Shift]:
    """The greatest gain comes first, and the greatest loss last."""
    questions = axis_questions()
    before = shares(old, list(questions))
    after = shares(new, list(questions))
    changes = {axis: after[axis] - before[axis] for axis in questions if after[axis] != before[axis]}
    shown = sorted(changes, key=lambda axis: abs(changes[axis]), reverse=True)[:_SHIFTS_SHOWN]
    return [
        Shift(
            question=questions[axis],
            percent_before=100 * before[axis],
            percent_after=100 * after[axis],
            bar_length=round(_LONGEST_BAR * abs(changes[axis] / changes[shown[0]])),
        )
        for axis in sorted(shown, key=lambda axis: changes[axis], reverse=True)
    ]
