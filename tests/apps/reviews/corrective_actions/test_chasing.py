"""Reminders of corrective actions."""

import pytest

from pse_reporting.reviews.daily_round import chase_and_judge
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago


@pytest.mark.parametrize(("late", "escalated"), [(1, False), (7, True)])
def test_an_overdue_action_reminds_its_owner_and_then_escalates(cast, file, term, late, escalated):
    planned(cast, file(), term, due_on=ago(late))
    chase_and_judge()
    assert cast.nurse.notices.filter(key__startswith="overdue").count() == 1
    assert cast.officer.notices.filter(key__startswith="escalated").exists() == escalated
