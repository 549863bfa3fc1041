"""How far an import has got, from its first row until its reports can be searched, and the time left."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from narrative.suggester.training import MOST_EXAMPLES
from pse_reporting.exchange.models import Stage

# About how long each stage takes for one report of 1,000 characters. Only the proportions matter.
_COST_OF_A_REPORT = {Stage.CHECKING: 1, Stage.WRITING: 3, Stage.LEARNING: 5, Stage.READING: 8}
_SHARE_THAT_SHOWS_THE_PACE = 0.01


@dataclass(frozen=True)
class Progress:
    """So many of a stage's `total` rows or reports are `done`."""

    stage: Stage
    done: int
    total: int

    def __str__(self) -> str:
        if self.stage == Stage.LEARNING or not self.total:
            return self.stage.label
        return f"{self.stage.label}: {self.done:,} of {self.total:,}"

    def share_of(self, stages: list[Stage]) -> float:
        """How much of the whole wait is over, from 0 to 1, if it is made of these stages."""
        earlier = stages[: stages.index(self.stage)]
        behind = sum(_cost(stage, self.total) for stage in earlier) + _cost(self.stage, self.done)
        whole = sum(_cost(stage, self.total) for stage in stages)
        return min(1, behind / whole) if whole else 0


TellProgress = Callable[[Progress], None]

STAGES_OF_A_CHECK = [Stage.CHECKING]
STAGES_OF_AN_IMPORT = list(Stage)


def progress_of_reading(*, unread: int, total: int) -> Progress:
    """The suggester learns from new reports before the first is read."""
    done = max(0, total - unread)
    return Progress(Stage.READING if done else Stage.LEARNING, done, total)


def time_left(share: float, elapsed: timedelta, *, share_before: float = 0) -> timedelta | None:
    """At the pace since the wait stood at `share_before`. It is None while that is too early to tell.

    Learning takes long or hardly any time, so reading is timed from its own start.
    """
    if share - share_before < _SHARE_THAT_SHOWS_THE_PACE:
        return None
    return elapsed * (1 - share) / (share - share_before)


def _cost(stage: Stage, reports: int) -> int:
    if stage == Stage.LEARNING:
        reports = min(reports, MOST_EXAMPLES)
    return _COST_OF_A_REPORT[stage] * reports
