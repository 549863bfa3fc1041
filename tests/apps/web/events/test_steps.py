"""The pages of the steps on an event."""

from datetime import date

import pytest

from pse_reporting.events.models import Event
from pse_reporting.reviews.triage.alerts import unacknowledged_alerts
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from tests.apps.reviews.steps import change


def test_an_officer_cannot_acknowledge_a_worse_harm_than_her_page_showed(cast, file, browser):
    event = file(harm="severe")
    route_events()
    change(cast.manager, event, harm="death")
    browser(cast.officer).post(f"/events/{event.pk}/acknowledge/", {"version": 0})
    assert unacknowledged_alerts().exists()


@pytest.mark.parametrize("step", ["set-aside", "link", "exclude", "acknowledge", "accept-grade", "hold"])
def test_an_empty_step_does_not_claim_success(cast, file, browser, step):
    response = browser(cast.officer).post(f"/events/{file().pk}/{step}/")
    assert "There is a problem" in response.text


def test_a_stale_step_shows_the_other_persons_change_and_keeps_what_was_typed(cast, file, browser):
    event = file()
    officer = browser(cast.officer)
    fields = officer.hidden_fields(f"/events/{event.pk}/grade/")
    change(cast.manager, event, harm="mild")
    page = officer.post(f"/events/{event.pk}/grade/", {**fields, "harm": "none", "reason": "My words"}).text
    assert "Someone else changed" in page
    assert "none → Mild harm" in page
    assert "My words" in page
    assert Event.objects.get().harm == "mild"


def test_a_stale_change_by_the_api_is_a_conflict(cast, file, api):
    event = file()
    change(cast.manager, event, harm="mild")
    response = api(cast.officer).patch(f"/api/v1/events/{event.pk}/", {"status": "closed", "version": 0})
    assert response.status_code == 409


def test_the_facts_are_shown_as_stored_and_can_be_corrected(cast, units, file, browser):
    event = file(occurred_on=date(2024, 3, 1))
    officer = browser(cast.officer)
    path = f"/events/{event.pk}/correct/"
    assert 'value="2024-03-01"' in officer.text(path)
    officer.post(path, {"occurred_on": "2024-03-02", "unit": units.birch.pk})
    event.refresh_from_db()
    assert event.occurred_on == date(2024, 3, 2)
    assert event.unit == units.birch


def test_the_reporter_reads_a_question_and_never_an_internal_note(cast, file, browser, api):
    event = file(user=cast.nurse)
    officer = browser(cast.officer)
    officer.post(f"/events/{event.pk}/note/", {"text": "INTERNAL"})
    officer.post(f"/events/{event.pk}/message/", {"text": "Which bed?", "is_question": "on"})
    seen = browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
    seen += api(cast.nurse).get("/api/v1/reports/").text
    assert seen.count("Which bed?") == 2
    assert "INTERNAL" not in seen
    assert "INTERNAL" in officer.text(f"/events/{event.pk}/messages/")


def test_a_reply_brings_a_closed_event_back_to_the_inbox(cast, file, browser):
    event = file(user=cast.nurse)
    change(cast.officer, event, status="closed")
    add_to_report(report=event.report, text="Bed 4")
    assert "The reporter has replied" in browser(cast.manager).text("/inbox/")
