"""The pages of the steps on an event."""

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


def test_two_editors_never_overwrite_each_other_silently(cast, file, browser, api):
    event, officer = file(), browser(cast.officer)
    fields = officer.hidden_fields(f"/events/{event.pk}/grade/") | {"harm": "none", "reason": "My words"}
    change(cast.manager, event, harm="mild")
    page = officer.post(f"/events/{event.pk}/grade/", fields).text
    assert all(words in page for words in ("Someone else changed", "none → Mild harm", "My words"))
    assert (
        api(cast.officer).patch(f"/api/v1/events/{event.pk}/", {"status": "closed", "version": 0}).status_code
        == 409
    )
    assert Event.objects.get().harm == "mild"


def test_internal_notes_never_reach_the_reporter_and_a_reply_reopens(cast, file, browser, api):
    event, officer = file(user=cast.nurse), browser(cast.officer)
    officer.post(f"/events/{event.pk}/note/", {"text": "INTERNAL"})
    officer.post(f"/events/{event.pk}/message/", {"text": "Which bed?", "is_question": "on"})
    change(cast.officer, event, status="closed")
    seen = (
        browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")
        + api(cast.nurse).get("/api/v1/reports/").text
    )
    assert seen.count("Which bed?") == 2
    assert "INTERNAL" not in seen
    assert "INTERNAL" in officer.text(f"/events/{event.pk}/")
    add_to_report(report=event.report, text="Bed 4")
    assert "The reporter has replied" in browser(cast.manager).text("/inbox/")
