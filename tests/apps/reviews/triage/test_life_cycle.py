"""What follows from a change to an event, whichever way it is made."""

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.attachments.cleaning import CleanFile
from pse_reporting.events.reporters.conversation import THANKS
from pse_reporting.matching.feedback.learning import update_weights
from pse_reporting.matching.feedback.votes import vote_on_match
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.models import Vote
from pse_reporting.matching.search.similar import ballot_for
from pse_reporting.reviews.duties.deadlines import owed_duties
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.alerts import unacknowledged_alerts
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.messaging import write_to_reporter
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.updating import acknowledge_alert, set_aside
from tests.apps.reviews.steps import change, finish_review, messages_to, review_of

PHOTO = CleanFile("image/png", b"pixels")


def urgent_notices(user):
    return user.notices.filter(urgent=True).count()


def test_a_closed_fall_that_is_graded_death_reopens_and_alerts_the_officers(cast, file):
    event = file(harm="mild")
    change(cast.manager, event, status="closed")
    change(cast.manager, event, harm="death")
    assert event in inbox_of(cast.officer)
    assert event.closed_on is None
    assert urgent_notices(cast.officer) == 1


def test_a_set_aside_event_that_is_graded_serious_counts_again(cast, file):
    event = file(harm="mild")
    set_aside(officer=cast.officer, event=event, reason="A test")
    change(cast.manager, event, harm="moderate")
    assert event in inbox_of(cast.officer)


def test_grading_a_linked_report_severe_reopens_the_counted_event(cast, file):
    counted = file(harm="mild")
    linked = file(harm="mild")
    link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
    change(cast.manager, counted, status="closed")
    change(cast.manager, linked, harm="severe")
    assert [(event, event.harm) for event in inbox_of(cast.officer)] == [(counted, "severe")]
    assert urgent_notices(cast.officer) == 1


def test_an_acknowledged_alert_is_raised_again_when_the_harm_gets_worse(cast, file):
    event = file(harm="severe")
    route_events()
    acknowledge_alert(officer=cast.officer, event=event)
    change(cast.manager, event, harm="death")
    assert unacknowledged_alerts().get().deputy_at
    assert urgent_notices(cast.officer) == 2


def test_a_death_added_to_a_set_aside_report_reaches_the_officers_at_once(cast, file):
    event = file(harm="none")
    set_aside(officer=cast.officer, event=event, reason="A test")
    add_to_report(report=event.report, text="He has since died")
    assert event in inbox_of(cast.officer)
    assert urgent_notices(cast.officer) == 1
    with pytest.raises(ValidationError, match="Only a safety officer"):
        change(cast.manager, event, status="closed")


def test_the_officer_who_asked_is_told_of_the_answer(cast, file):
    event = file(harm="mild")
    write_to_reporter(author=cast.officer, event=event, text="Which bed?", is_question=True)
    add_to_report(report=event.report, text="Bed 4")
    assert cast.officer.notices.get().text == "A reporter has replied."


def test_a_photo_alone_reopens_the_event_and_tells_its_manager(cast, file):
    event = file(harm="mild")
    change(cast.manager, event, status="closed")
    add_to_report(report=event.report, upload=PHOTO)
    assert event in inbox_of(cast.manager)
    assert cast.manager.notices.filter(text="A reporter has replied.").exists()


def test_a_lower_grade_stays_with_the_officer_until_she_accepts_it(cast, file, browser):
    add_starter_rules(OPERATOR)
    event = file(harm="severe")
    route_events()
    change(cast.manager, event, harm="mild")
    assert event in inbox_of(cast.officer)
    assert owed_duties(cast.officer).count() == 2
    assert "graded serious harm down" in cast.officer.notices.first().text

    officer = browser(cast.officer)
    assert "Accept the lower grade" in officer.text(f"/inbox/{event.pk}/")
    officer.post(f"/events/{event.pk}/accept-grade/")
    assert not inbox_of(cast.officer)
    assert not owed_duties(cast.officer)
    change(cast.manager, event, status="closed")
    assert event.status == "closed"


def test_grading_a_closed_death_down_puts_it_before_the_officer_again(cast, file):
    event = file(harm="death")
    change(cast.officer, event, status="closed")
    change(cast.manager, event, harm="none")
    assert event in inbox_of(cast.officer)


@pytest.mark.parametrize("way", ["triage", "bulk", "status step", "API", "sign-off"])
def test_every_way_of_closing_tells_the_reporter_once_and_acknowledges(cast, file, browser, api, way):
    event = file(harm="severe")
    officer = browser(cast.officer)
    route_events()
    if way == "triage":
        officer.post(f"/inbox/{event.pk}/", {"then": "close", "message": THANKS})
    elif way == "bulk":
        officer.post("/inbox/", {"do": "close", "event": f"{event.pk}:0"})
    elif way == "status step":
        officer.post(f"/events/{event.pk}/status/", {"status": "closed"})
    elif way == "API":
        api(cast.officer).patch(f"/api/v1/events/{event.pk}/", {"status": "closed"})
    else:
        finish_review(cast.officer, review_of(event, lead=cast.officer), outcome=THANKS)
    event.refresh_from_db()
    assert event.status == "closed"
    assert event.closed_on == today()
    assert messages_to(event) == [THANKS]
    assert not unacknowledged_alerts()


def test_a_vote_on_a_set_aside_event_stops_teaching_and_can_be_undone(cast, file, browser):
    event = file("ST13")
    match = file("ST13")
    vote_on_match(voter=cast.officer, event=event, match=match, agrees=True, ballot=ballot_for(event, match))
    update_weights()
    assert current_weights().votes == 1
    set_aside(officer=cast.officer, event=match, reason="A test")
    update_weights()
    assert current_weights().votes == 0
    browser(cast.officer).post(f"/events/{event.pk}/similar/{match.pk}/", {"verdict": "withdraw"})
    assert not Vote.objects.exists()
