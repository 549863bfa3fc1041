"""Putting into words what became of an action that comes with a shared lesson."""

from patterns.fixes import Verdict
from pse_reporting.matching.libraries.models import OutsideAction
from pse_reporting.reviews.models import VERDICTS_IN_WORDS


def result_in_words(action: OutsideAction) -> str:
    if action.state == OutsideAction.DROPPED:
        return "Dropped, never done"
    if action.state == OutsideAction.NOT_DONE:
        return "Not done"
    return VERDICTS_IN_WORDS[Verdict(action.verdict)] if action.verdict else "Done, but not measured"


def effect_in_words(action: OutsideAction) -> str:
    """It is blank where nothing was measured."""
    if action.ratio is None:
        return ""
    interval = f"95% interval {action.low:.2f} to {action.high:.2f}"
    return f"The rate is {action.ratio:.2f} times what it was ({interval})."


def in_a_line(action: OutsideAction) -> str:
    what = f"{action.title.rstrip('.')} ({action.strength} action)."
    return f"{what} {result_in_words(action)}. {effect_in_words(action)}".strip()
