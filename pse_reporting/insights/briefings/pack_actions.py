"""The corrective actions of a pack: those that are overdue or were late, and whether those done have held."""

from dataclasses import dataclass
from functools import reduce
from operator import attrgetter, or_
from typing import Any

from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet, prefetch_related_objects

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of, units_in_scope
from pse_reporting.insights.briefings.briefed_actions import BriefedAction
from pse_reporting.insights.briefings.places import EVERYWHERE, Place
from pse_reporting.insights.periods import Period
from pse_reporting.reviews.corrective_actions.effects import Outcome, outcomes_of
from pse_reporting.reviews.corrective_actions.owed import (
    OWED_ON,
    RECORDED_LATE,
    overdue_to_check,
    overdue_to_do,
)
from pse_reporting.reviews.corrective_actions.sight import actions_for_units, reviewed_actions
from pse_reporting.reviews.models import VERDICTS_IN_WORDS, Action


@dataclass(frozen=True)
class Fix:
    """A corrective action that was done, and whether it held in the pack's events."""

    action: Action
    outcome: Outcome

    @property
    def verdict_in_words(self) -> str:
        # The stored verdict is of the whole installation, so this officer's is put into the same words.
        return VERDICTS_IN_WORDS[self.outcome.effect.verdict]


@dataclass(frozen=True)
class PackActions:
    overdue: list[BriefedAction]
    overdue_checks: list[BriefedAction]
    # Those that were accepted in the period, but were overdue when they were recorded as done.
    recorded_late: list[BriefedAction]
    fixes: list[Fix]

    def fetch_details(self) -> None:
        """What is told of an action beside its row in the pack, in a few queries for them all."""
        listed = [*self.overdue, *self.overdue_checks, *self.recorded_late]
        actions = [briefed.action for briefed in listed] + [fix.action for fix in self.fixes]
        prefetch_related_objects(actions, "terms", "units", "event", "recorded_by", "accepted_by")


def actions_told_to(reader: User, place: Place = EVERYWHERE) -> QuerySet[Action]:
    """With those for the reader's units whose reviews also cover another site."""
    if place.units:
        return actions_for_units(reader, Unit.objects.filter(pk__in=[unit.pk for unit in place.units]))
    for_their_units = actions_for_units(reader, units_in_scope(reader))
    return Action.objects.filter(Q(pk__in=reviewed_actions(reader)) | Q(pk__in=for_their_units))


def pack_actions(
    reader: User, place: Place, events: QuerySet[Event], period: Period, charted: Period
) -> PackActions:
    """One query finds them all. What has been owed the longest comes first, and so does the latest fix."""
    reasons = {
        "is_to_do": overdue_to_do(today()),
        "is_to_check": overdue_to_check(today()),
        "was_late": RECORDED_LATE & Q(accepted_on__range=(period.since, period.until)),
        "is_a_fix": Q(dropped=False, done_on__range=(charted.since, period.until)),
    }
    conditions = {**reasons, "is_reviewed": Q(pk__in=reviewed_actions(reader))}
    flags = {name: ExpressionWrapper(condition, BooleanField()) for name, condition in conditions.items()}
    listed = actions_told_to(reader, place).filter(reduce(or_, reasons.values())).annotate(**flags)
    with_people = listed.select_related("review", "owner")
    actions: list[Any] = list(with_people.order_by(OWED_ON, "pk"))

    def briefed(action: Any) -> BriefedAction:
        return BriefedAction(action, may_open=action.is_reviewed or action.owner_id == reader.pk)

    done = [action for action in actions if action.is_a_fix and action.is_reviewed]
    done.sort(key=attrgetter("done_on"), reverse=True)
    outcomes = outcomes_of(done, events if place.units else scope_of(reader))
    return PackActions(
        overdue=[briefed(action) for action in actions if action.is_to_do],
        overdue_checks=[briefed(action) for action in actions if action.is_to_check],
        recorded_late=[briefed(action) for action in actions if action.was_late],
        fixes=[Fix(action, outcomes[action.pk]) for action in done if action.pk in outcomes],
    )
