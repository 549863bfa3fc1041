"""Clearing an event on the triage screen."""

import re

import pytest

from pse_reporting.events.models import Event
from pse_reporting.events.reporters.conversation import THANKS, progress_of
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage import life_cycle
from pse_reporting.reviews.triage.actions import Then
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.queries import inbox_of
from tests.apps.reviews.steps import messages_to


@pytest.mark.parametrize(
    ("role", "progress"), [("manager", "With the unit's manager"), ("officer", "With a safety officer")]
)
def test_keeping_an_event_marks_it_as_read_and_thanks_the_reporter_once(cast, file, browser, role, progress):
    event = file(harm="mild")
    reviewer = browser(getattr(cast, role))
    for then in ("keep", "close"):
        offered = reviewer.get(f"/inbox/{event.pk}/").context["form"]["message"].value()
        reviewer.post(f"/inbox/{event.pk}/", {"then": then, "message": offered})
        if then == "keep":
            assert progress_of(Event.objects.get().report) == progress
    assert messages_to(event) == [THANKS, life_cycle.CLOSING_MESSAGE]


def test_one_screen_confirms_thanks_closes_and_moves_on(cast, file, term, browser):
    first = file("ST13", user=cast.nurse)
    second = file()
    manager = browser(cast.manager)
    fields = manager.hidden_fields(f"/inbox/{first.pk}/") | {"terms": term("ST14").pk, "harm": "none"}
    response = manager.post(f"/inbox/{first.pk}/", fields | {"message": "Thank you", "then": "close"})
    first.refresh_from_db()
    assert response.url == f"/inbox/{second.pk}/"
    assert first.status == "closed"
    assert first.harm_graded_by == "reviewer"
    assert term("ST14").pk in first.term_ids()
    own = browser(cast.nurse).text(f"/my-reports/{first.report.pk}/")
    assert "Thank you" in own
    assert ">Closed<" in own


def steps_shown(reviewer, event):
    return reviewer.get(f"/inbox/{event.pk}/").context["form"].steps


@pytest.mark.parametrize(
    ("role", "harm", "main", "may_close"),
    [
        ("manager", "mild", Then.CLOSE, True),
        ("manager", "", Then.KEEP, False),
        ("manager", "moderate", Then.PASS_UP, False),
        ("manager", "death", Then.PASS_UP, False),
        ("officer", "none", Then.CLOSE, True),
        ("officer", "", Then.KEEP, True),
        ("officer", "moderate", Then.KEEP, True),
        ("officer", "severe", Then.RESPOND, True),
    ],
)
def test_the_main_button_fits_and_is_never_refused(cast, file, browser, role, harm, main, may_close):
    event = file(harm=harm)
    reviewer = browser(getattr(cast, role))
    steps = steps_shown(reviewer, event)
    assert steps.main == main
    assert (Then.CLOSE in [steps.main, *steps.others]) == may_close

    fields = reviewer.hidden_fields(f"/inbox/{event.pk}/")
    assert reviewer.post(f"/inbox/{event.pk}/", fields | {"then": main}).status_code == 302
    event.refresh_from_db()
    assert event.is_open == (main != Then.CLOSE)


def test_taking_severe_harm_acknowledges_it_and_asks_for_the_response(cast, file, browser):
    event = file(harm="severe")
    officer = browser(cast.officer)
    response = officer.post(f"/inbox/{event.pk}/", {"then": "respond"})
    event = Event.objects.get()
    assert response.url.startswith(f"/events/{event.pk}/response/")
    assert event.assignee == cast.officer
    assert event.alert.acknowledged_by == cast.officer


def test_the_main_button_follows_a_grade_that_is_not_yet_saved(cast, file, browser):
    event = file(harm="")
    manager = browser(cast.manager)
    for harm, label in [("mild", "Close, and next"), ("severe", "Pass to a safety officer")]:
        page = manager.post(f"/inbox/{event.pk}/", {"keep": "1", "harm": harm}, HTTP_HX_REQUEST="true")
        assert page.context["form"].main_button()[1] == label


def test_a_main_button_that_has_not_followed_the_grade_closes_nothing(cast, file, browser):
    event = file(harm="mild")
    officer = browser(cast.officer)
    fields = officer.hidden_fields(f"/inbox/{event.pk}/") | {"harm": "severe", "reason": "A fracture"}
    page = officer.post(f"/inbox/{event.pk}/", fields | {"then": "close"})
    assert page.context["form"].steps.main == Then.RESPOND
    assert Event.objects.get().is_open


def test_what_the_manager_found_reaches_the_officer_and_not_the_reporter(cast, file, browser):
    event = file(harm="moderate", user=cast.nurse)
    manager = browser(cast.manager)
    manager.post(f"/inbox/{event.pk}/", {"then": "pass-up", "finding": "The brake was worn."})
    assert event.notes.get().author == cast.manager
    assert event not in inbox_of(cast.manager)
    assert "The brake was worn." in browser(cast.officer).text(f"/inbox/{event.pk}/")
    assert "brake" not in browser(cast.nurse).text(f"/my-reports/{event.report.pk}/")


def test_a_refused_step_keeps_no_finding(cast, file, browser):
    event = file(harm="severe")
    page = browser(cast.manager).post(f"/inbox/{event.pk}/", {"then": "close", "finding": "Worn brake"})
    assert "Worn brake" in page.text
    assert not event.notes.exists()


def test_the_precedents_are_the_three_that_lead_the_events_page(cast, file, browser):
    file("ST13", harm="severe")
    for _ in range(4):
        file("ST13", harm="none")
    event = file("ST13")
    officer = browser(cast.officer)

    def precedents_on(path):
        return re.findall(r'class="case-top">\s*<a class="opens" href="(.*?)"', officer.get(path).text)

    at_triage = precedents_on(f"/inbox/{event.pk}/")
    assert len(at_triage) == 3
    assert at_triage == precedents_on(f"/events/{event.pk}/")[:3]


def test_an_officer_is_not_led_to_close_serious_harm_that_was_passed_up(cast, file, browser):
    event = file(harm="moderate", affected="staff")
    browser(cast.manager).post(f"/inbox/{event.pk}/", {"then": "pass-up"})
    officer = browser(cast.officer)
    assert steps_shown(officer, event).main == Then.KEEP

    officer.post(f"/inbox/{event.pk}/", {"then": "keep"})
    assert steps_shown(officer, event).main == Then.CLOSE


def test_what_is_owed_is_listed_once_and_the_soonest_first(cast, file, browser):
    add_starter_rules(cast.admin)
    event = file(harm="severe", affected="patient")
    route_events()

    owed = browser(cast.officer).get(f"/inbox/{event.pk}/").context["owed"]

    assert [duty.due_on for duty in owed] == sorted(duty.due_on for duty in owed)
    assert owed[0].deadline
    assert sum(bool(duty.stage) for duty in owed) == 3
    assert not any(duty.deadline.conversations.exists() for duty in owed if duty.deadline)
