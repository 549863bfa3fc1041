"""Changing a corrective action's plan, recording it as done, and its later check."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import today
from pse_reporting.reviews.corrective_actions.planning import update_action
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago, finish_review


def record(user, action, **changes):
    update_action(user=user, action=action, changes=changes, version=None)


def test_only_an_officer_drops_an_action_of_a_signed_off_review_and_its_owner_is_told(cast, file, term):
    action = planned(cast, file(), term)
    finish_review(cast.officer, action.review)
    with pytest.raises(ValidationError, match="only a safety officer"):
        record(cast.manager, action, dropped=True)
    record(cast.officer, action, dropped=True)
    assert cast.nurse.notices.first().text == "An action has been dropped."


def test_the_officer_is_told_when_a_manager_changes_a_plan_that_she_signed_off(cast, file, term):
    action = planned(cast, file(), term)
    finish_review(cast.officer, action.review)
    record(cast.manager, action, due_on=ago(-300))
    assert "changed since its review was signed off" in cast.officer.notices.first().text


def test_a_dropped_action_cannot_be_recorded_as_done(cast, file, term):
    action = planned(cast, file(), term, dropped=True)
    with pytest.raises(ValidationError, match="was dropped"):
        record(cast.nurse, action, done_on=today(), evidence="Photos")


def test_an_action_cannot_be_done_before_it_was_planned(cast, file, term):
    with pytest.raises(ValidationError, match="planned on"):
        record(cast.nurse, planned(cast, file(), term), done_on=ago(1), evidence="Photos")


def test_the_later_check_follows_a_corrected_done_date(cast, file, term):
    action = planned(cast, file(), term, decided_on=ago(100))
    record(cast.nurse, action, done_on=ago(90), evidence="Photos")
    record(cast.nurse, action, done_on=ago(10))
    assert action.check_on == ago(10 - 180)
    record(cast.nurse, action, done_on=None)
    assert action.check_on is None


def test_a_later_check_that_someone_chose_stays(cast, file, term):
    action = planned(cast, file(), term, check_on=ago(-30))
    record(cast.nurse, action, done_on=today(), evidence="Photos")
    assert action.check_on == ago(-30)
