"""Listing and recording disclosures and outside reports."""

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.reviews.duties.deadlines import owed_duties
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.new_events import route_events


def test_a_disclosure_is_still_listed_when_its_event_has_closed(cast, file, browser, api):
    add_starter_rules(OPERATOR)
    event = file(harm="moderate")
    officer = browser(cast.officer)
    page = officer.post(f"/events/{event.pk}/status/", {"status": "closed"}, follow=True).text
    assert "Still owed, and listed under Duties: Tell the patient or family" in page
    assert event.reference in officer.text("/inbox/duties/")
    assert [duty["event"] for duty in api(cast.manager).get("/api/v1/duties/").data["results"]] == [event.pk]


def test_saving_the_untouched_disclosure_form_records_nothing(cast, file, browser):
    add_starter_rules(OPERATOR)
    event = file(harm="moderate")
    officer = browser(cast.officer)
    route_events()
    path = f"/events/{event.pk}/deadline/"
    duty = owed_duties(cast.officer).get()
    assert officer.get(path).context["form"]["done_on"].value() is None
    assert "Nothing was changed" in officer.post(path, {"deadline": duty.pk}).text
    assert owed_duties(cast.officer).get() == duty


def test_having_no_overdue_duty_is_not_told_as_owing_none(cast, file, browser):
    add_starter_rules(OPERATOR)
    file(harm="moderate")
    route_events()
    page = browser(cast.officer).text("/inbox/duties/", overdue=1)
    assert "Nothing is overdue" in page
    assert "Nothing is owed" not in page
