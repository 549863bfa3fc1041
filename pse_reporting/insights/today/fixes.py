"""The latest fixes that have a verdict."""

from dataclasses import dataclass

from patterns.fixes import Verdict
from pse_reporting.accounts.models import User
from pse_reporting.events.visibility import scope_of
from pse_reporting.reviews.corrective_actions.effects import outcomes_of
from pse_reporting.reviews.corrective_actions.sight import reviewed_actions
from pse_reporting.reviews.models import Action

_FIXES_SHOWN = 4


@dataclass(frozen=True)
class JudgedFix:
    action: Action
    verdict: Verdict


def judged_fixes(user: User) -> list[JudgedFix]:
    """The stored verdict is judged on all events. Anyone who sees fewer gets that of the action's page."""
    done = reviewed_actions(user).filter(dropped=False).exclude(done_on=None).order_by("-done_on", "-pk")
    judged = list(done.exclude(verdict=Verdict.TOO_EARLY)[:_FIXES_SHOWN])
    if scope_of(user).everything:
        return [JudgedFix(action, Verdict(action.verdict)) for action in judged]

    outcomes = outcomes_of(judged, scope_of(user))
    return [
        JudgedFix(action, outcomes[action.pk].effect.verdict) for action in judged if action.pk in outcomes
    ]
