"""Storing whether each fix held, for the lists that have no time to work it out."""

from patterns.fixes import Verdict
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.reviews.corrective_actions.effects import outcome_of
from pse_reporting.reviews.models import Action


def judge_actions() -> None:
    for action in Action.objects.select_related("review").prefetch_related("terms", "units"):
        outcome = outcome_of(action, OPERATOR)
        verdict = outcome.effect.verdict if outcome else Verdict.TOO_EARLY
        Action.objects.filter(pk=action.pk).exclude(verdict=verdict).update(verdict=verdict)
