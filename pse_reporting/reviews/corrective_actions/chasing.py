"""The worker's part: chasing what is late, and judging whether each fix held."""

from datetime import date

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.jobs import counters
from pse_reporting.jobs.failures import carrying_on
from pse_reporting.jobs.leases import work_through
from pse_reporting.reviews.corrective_actions.effects import outcome_of
from pse_reporting.reviews.corrective_actions.planning import ACTIONS
from pse_reporting.reviews.duties.deadlines import owed_deadlines
from pse_reporting.reviews.investigations.sight import lead_if_able, officers_of_review
from pse_reporting.reviews.models import Action, Deadline
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage.routing import Team

DAYS_BEFORE_ESCALATING = 7


def chase_and_judge() -> None:
    work_through("chasing", lambda: today().toordinal(), _chase)
    work_through("verdicts", lambda: today().toordinal() + counters.value(ACTIONS), _judge)


def _chase(start: int, end: int) -> int:
    day = today()
    team = Team.whole()
    for deadline in owed_deadlines(OPERATOR).filter(due_on__lt=day):
        with carrying_on("chasing a deadline", deadline.pk):
            _chase_deadline(deadline, team)
    actions = Action.objects.filter(dropped=False).select_related("owner", "review__lead")
    overdue = actions.filter(done_on=None, due_on__lt=day)
    to_check = actions.filter(done_on__isnull=False, checked_on=None, check_on__lte=day)
    for action in overdue | to_check:
        with carrying_on("chasing an action", action.pk):
            _chase_action(action, day)
    return end


def _chase_deadline(deadline: Deadline, team: Team) -> None:
    people = team.handlers_of(deadline.event) | team.officers_of(deadline.event)
    tell(people, deadline, f"late {deadline.pk}", "A deadline has passed.")


def _chase_action(action: Action, day: date) -> None:
    if action.done_on:
        key = f"check {action.pk} {action.check_on}"
        tell(_overseers(action), action, key, "It is time to check that an action worked.")
        return
    key = f"{action.pk} {action.due_on}"
    tell([action.owner_id], action, f"overdue {key}", "An action of yours is overdue.")
    if (day - action.due_on).days >= DAYS_BEFORE_ESCALATING:
        tell(_overseers(action), action, f"escalated {key}", "An action is well overdue.")


def _overseers(action: Action) -> set[int]:
    return lead_if_able(action.review) | officers_of_review(action.review)


def _judge(start: int, end: int) -> int:
    for action in Action.objects.select_related("review").prefetch_related("terms", "units"):
        outcome = outcome_of(action, OPERATOR)
        verdict = outcome.effect.verdict if outcome else Action().verdict
        Action.objects.filter(pk=action.pk).exclude(verdict=verdict).update(verdict=verdict)
    return end
