"""Finished visits are remembered for some weeks, and dated no more finely than that."""

from datetime import timedelta

import pytest
from django.db.models import F

from pse_reporting.events.models import FinishedVisit
from pse_reporting.events.reporters.visits import WEEKS_KEPT, finish_visit, is_finished
from pse_reporting.scheduler.pruning import prune_old_rows


def test_only_the_monday_of_a_visits_week_is_stored():
    finish_visit("a visit")
    (row,) = FinishedVisit.objects.values()
    assert set(row) == {"digest", "week"}
    assert row["week"].weekday() == 0


@pytest.mark.parametrize(("weeks", "is_remembered"), [(WEEKS_KEPT, True), (WEEKS_KEPT + 1, False)])
def test_a_visit_is_forgotten_once_it_is_old(weeks, is_remembered):
    finish_visit("a visit")
    FinishedVisit.objects.update(week=F("week") - timedelta(weeks=weeks))
    prune_old_rows()
    assert is_finished("a visit") == is_remembered
