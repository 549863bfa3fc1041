"""What is asked, whether it was typed or chosen on a form."""

from dataclasses import dataclass

from patterns.questions import Asks, By
from pse_reporting.events.selection import Selection


@dataclass(frozen=True)
class Question:
    asks: Asks
    selection: Selection
    by: By | None = None
    other: Selection | None = None  # The period that it is compared with, or the whole that it is a share of.
