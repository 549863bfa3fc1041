"""Grading an event's harm down."""

import re

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.reviews.triage.updating import update_event
from tests.apps.reviews.steps import change


@pytest.fixture
def graded_down(cast, file):
    event = file(harm="moderate", user=cast.nurse)
    change(cast.manager, event, "The X-ray was clear", harm="mild")
    return event


def test_changing_a_grade_needs_a_reason(cast, file):
    with pytest.raises(ValidationError, match="Say why"):
        change(cast.manager, file(harm="moderate"), reason="", harm="mild")


def test_only_an_officer_closes_moderate_harm_even_after_a_downgrade(cast, graded_down):
    with pytest.raises(ValidationError, match="Only a safety officer"):
        change(cast.manager, graded_down, status="closed")


def test_the_reporter_is_told_the_reason_and_keeps_her_own_grade(cast, graded_down, browser):
    own = browser(cast.nurse).text(f"/my-reports/{graded_down.report.pk}/")
    assert "From “Moderate harm” to “Mild harm”. The X-ray was clear" in own
    assert graded_down.report.harm == "moderate"


def test_the_history_has_every_change_of_grade_and_status(cast, graded_down, browser):
    change(cast.officer, graded_down, status="closed")
    change(cast.manager, graded_down, status="new")
    history = browser(cast.officer).text(f"/events/{graded_down.pk}/history/")
    assert re.findall(r"(?:Status|Harm): .*? → [\w ]+", history) == [
        "Status: Closed → New",
        "Status: New → Closed",
        "Harm: Moderate harm → Mild harm",
    ]


def test_a_manager_cannot_close_what_an_officer_once_graded_severe(cast, file):
    event = file(harm="mild")
    update_event(user=cast.officer, event=event, changes={"harm": "severe"}, reason="X-ray")
    update_event(user=cast.manager, event=event, changes={"harm": "mild"}, reason="No")
    with pytest.raises(ValidationError, match="Only a safety officer"):
        update_event(user=cast.manager, event=event, changes={"status": "closed"})
