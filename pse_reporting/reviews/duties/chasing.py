"""Warning handlers and officers that a duty is due soon, and telling them when a deadline has passed."""

from datetime import date

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event
from pse_reporting.jobs.failures import carrying_on
from pse_reporting.reviews.duties.deadlines import owed_deadlines
from pse_reporting.reviews.duties.owed import owed_stages, warn_until
from pse_reporting.reviews.notifying import tell, tell_of_duty
from pse_reporting.reviews.triage.routing import Team


def chase_deadlines(day: date) -> None:
    team = Team.whole()
    soon = warn_until(day)
    for deadline in owed_deadlines(OPERATOR).filter(due_on__lte=soon):
        with carrying_on("chasing a deadline", deadline.pk):
            if deadline.is_recorded_by_hand:
                _chase_duty(team, deadline.event, str(deadline.pk), str(deadline.rule), deadline.due_on, day)
            elif deadline.due_on < day:
                tell(_people(team, deadline.event), deadline, f"late {deadline.pk}", "A deadline has passed.")
    # A conversation that has a deadline was chased as that.
    for stage in owed_stages(OPERATOR).filter(due_on__lte=soon, deadline=None).select_related("event__unit"):
        with carrying_on("chasing a stage of candour", stage.pk):
            _chase_duty(team, stage.event, f"stage {stage.pk}", str(stage), stage.due_on, day)


def _chase_duty(team: Team, event: Event, key: str, name: str, due_on: date, day: date) -> None:
    if due_on < day:
        tell_of_duty(_people(team, event), event, f"late {key}", name, "is overdue")
    else:
        tell_of_duty(_people(team, event), event, f"due {key} {due_on}", name, "is due soon")


def _people(team: Team, event: Event) -> set[int]:
    return team.handlers_of(event) | team.officers_of(event)
