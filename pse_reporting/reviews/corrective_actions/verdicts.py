"""Storing whether each fix held, for the lists that have no time to work it out."""

from collections import defaultdict

from patterns.fixes import Verdict
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.visibility import scope_of
from pse_reporting.reviews.corrective_actions.effects import outcomes_of
from pse_reporting.reviews.models import Action


def judge_actions() -> None:
    actions = list(Action.objects.select_related("review"))
    outcomes = outcomes_of(actions, scope_of(OPERATOR))
    changed_ids = defaultdict(list)
    for action in actions:
        verdict = outcomes[action.pk].effect.verdict if action.pk in outcomes else Verdict.TOO_EARLY
        if verdict != action.verdict:
            changed_ids[verdict].append(action.pk)
    for verdict, action_ids in changed_ids.items():
        Action.objects.filter(pk__in=action_ids).update(verdict=verdict)
