"""Telling an event's handlers and officers when one of its deadlines has passed."""

from datetime import date

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.jobs.failures import carrying_on
from pse_reporting.reviews.duties.deadlines import owed_deadlines
from pse_reporting.reviews.notifying import tell
from pse_reporting.reviews.triage.routing import Team


def chase_deadlines(day: date) -> None:
    team = Team.whole()
    for deadline in owed_deadlines(OPERATOR).filter(due_on__lt=day):
        with carrying_on("chasing a deadline", deadline.pk):
            people = team.handlers_of(deadline.event) | team.officers_of(deadline.event)
            tell(people, deadline, f"late {deadline.pk}", "A deadline has passed.")
