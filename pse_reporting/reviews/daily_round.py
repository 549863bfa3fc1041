"""The worker's daily round: chasing late deadlines and corrective actions, and judging whether fixes held."""

from pse_reporting.accounts.models import today
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import work_through
from pse_reporting.reviews.corrective_actions.chasing import chase_actions
from pse_reporting.reviews.corrective_actions.verdicts import judge_actions
from pse_reporting.reviews.corrective_actions.verifying import ACTIONS
from pse_reporting.reviews.duties.chasing import chase_deadlines
from pse_reporting.reviews.investigations.chasing import chase_reviews
from pse_reporting.reviews.unit_requests.sending import chase_requests


def chase_and_judge() -> None:
    work_through("chasing", _day_number, _chase)
    work_through("verdicts", _days_and_action_changes, _judge)


def _day_number() -> int:
    return today().toordinal()


def _days_and_action_changes() -> int:
    """This grows each day, and whenever a corrective action changes."""
    return _day_number() + counters.value(ACTIONS)


def _chase(start: int, end: int) -> int:
    day = today()
    chase_deadlines(day)
    chase_actions(day)
    chase_reviews(day)
    chase_requests(day)
    return end


def _judge(start: int, end: int) -> int:
    judge_actions()
    return end
