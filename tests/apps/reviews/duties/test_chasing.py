"""Telling people that a deadline has passed."""

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.reviews.daily_round import chase_and_judge
from pse_reporting.reviews.duties.chasing import chase_deadlines
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.reviews.steps import ago


@pytest.mark.parametrize(("days_since_filing", "notices"), [(0, 0), (30, 1)])
def test_the_manager_and_the_officer_hear_once_of_a_late_first_look(cast, file, days_since_filing, notices):
    add_starter_rules(OPERATOR)
    file(filed_on=ago(days_since_filing))
    route_events()
    chase_and_judge()
    chase_deadlines(today())
    assert cast.manager.notices.filter(text="A deadline has passed.").count() == notices
    assert cast.officer.notices.filter(text="A deadline has passed.").count() == notices
