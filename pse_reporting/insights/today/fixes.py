"""The latest fixes that have a verdict."""

from dataclasses import dataclass

from patterns.fixes import Verdict
from pse_reporting.accounts.models import User
from pse_reporting.reviews.corrective_actions.effects import outcome_of
from pse_reporting.reviews.corrective_actions.sight import reviewed_actions
from pse_reporting.reviews.models import Action

_FIXES_SHOWN = 4


@dataclass(frozen=True)
class JudgedFix:
    action: Action
    verdict: Verdict


def judged_fixes(user: User, *, is_officer: bool) -> list[JudgedFix]:
    """The stored verdict is judged on all events, so anyone but an officer gets one from their own."""
    done = reviewed_actions(user).filter(dropped=False).exclude(done_on=None).order_by("-done_on", "-pk")
    if is_officer:
        judged = done.exclude(verdict=Verdict.TOO_EARLY)[:_FIXES_SHOWN]
        return [JudgedFix(action, Verdict(action.verdict)) for action in judged]

    fixes = []
    for action in done.select_related("review").prefetch_related("terms", "units")[:_FIXES_SHOWN]:
        outcome = outcome_of(action, user)
        if outcome:
            fixes.append(JudgedFix(action, outcome.effect.verdict))
    return fixes
