"""Grading an event's harm down."""

import re

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.reviews.triage.updating import update_event
from tests.apps.reviews.steps import change


def test_only_an_officer_closes_moderate_harm_even_after_a_downgrade(cast, file, browser):
    event = file(harm="moderate", user=cast.nurse)
    with pytest.raises(ValidationError, match="Say why"):
        change(cast.manager, event, reason="", harm="mild")
    change(cast.manager, event, "The X-ray was clear", harm="mild")
    with pytest.raises(ValidationError, match="Only a safety officer"):
        change(cast.manager, event, status="closed")
    change(cast.officer, event, status="closed")
    change(cast.manager, event, status="new")
    own = browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
    assert "From “Moderate harm” to “Mild harm”. The X-ray was clear" in own
    assert event.report.harm == "moderate"
    history = browser(cast.officer).text(f"/events/{event.pk}/")
    assert re.findall("(?:Status|Harm): .*? → [\\w ]+", history) == [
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
