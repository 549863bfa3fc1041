"""What follows from a change to an event, whichever way it is made."""

from datetime import timedelta
from unittest import mock

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.attachments.cleaning import CleanFile
from pse_reporting.events.models import Event
from pse_reporting.events.reporters.conversation import THANKS, progress_of
from pse_reporting.events.tagging import retag_event
from pse_reporting.jobs.models import Failure, Job
from pse_reporting.matching.feedback.learning import update_weights
from pse_reporting.matching.feedback.votes import vote_on_match, votes_on
from pse_reporting.matching.feedback.weights import current_weights
from pse_reporting.matching.models import Vote
from pse_reporting.matching.search.similar import ballot_for
from pse_reporting.reviews.corrective_actions.recurrences import recurrences
from pse_reporting.reviews.duties.deadlines import owed_duties
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.investigations.signing_off import sign_off
from pse_reporting.reviews.triage import life_cycle
from pse_reporting.reviews.triage.alerts import unacknowledged_alerts
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.messaging import write_to_reporter
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.updating import acknowledge_alert, set_aside, update_event
from tests.apps.helpers import planned

PHOTO = CleanFile("image/png", b"pixels")


def change(user, event, **changes):
    update_event(user=user, event=event, changes=changes, reason="New findings")


def urgent_notices(user):
    return user.notices.filter(urgent=True).count()


def messages_to(event):
    return [message.text for message in event.report.messages.all()]


def signed_off(cast, events, outcome="New rails are on order"):
    review = start_review(user=cast.officer, title="A review", kind="huddle", events=events)
    update_review(user=cast.officer, review=review, changes={"findings": "No rails"}, version=None)
    sign_off(officer=cast.officer, review=review, version=None, outcome=outcome)
    return review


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
    counted, linked = file(harm="mild"), file(harm="mild")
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


def test_an_officer_cannot_acknowledge_a_worse_harm_than_her_page_showed(cast, file, browser):
    event = file(harm="severe")
    route_events()
    change(cast.manager, event, harm="death")
    browser(cast.officer).post(f"/events/{event.pk}/acknowledge/", {"version": 0})
    assert unacknowledged_alerts().exists()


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
    event, officer = file(harm="severe"), browser(cast.officer)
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
        signed_off(cast, [event], outcome=THANKS)
    event.refresh_from_db()
    assert (event.status, event.closed_on) == ("closed", today())
    assert messages_to(event) == [THANKS]
    assert not unacknowledged_alerts()


def test_a_disclosure_is_still_listed_when_its_event_has_closed(cast, file, browser, api):
    add_starter_rules(OPERATOR)
    event, officer = file(harm="moderate"), browser(cast.officer)
    page = officer.post(f"/events/{event.pk}/status/", {"status": "closed"}, follow=True).text
    assert "Still owed, and listed under Duties: Tell the patient or family" in page
    assert event.reference in officer.text("/inbox/duties/")
    assert [duty["event"] for duty in api(cast.manager).get("/api/v1/duties/").data["results"]] == [event.pk]


def test_saving_the_untouched_disclosure_form_records_nothing(cast, file, browser):
    add_starter_rules(OPERATOR)
    event, officer = file(harm="moderate"), browser(cast.officer)
    route_events()
    path, duty = f"/events/{event.pk}/deadline/", owed_duties(cast.officer).get()
    assert officer.get(path).context["form"]["done_on"].value() is None
    assert "Nothing was changed" in officer.post(path, {"deadline": duty.pk}).text
    assert owed_duties(cast.officer).get() == duty


@pytest.mark.parametrize("step", ["set-aside", "link", "exclude", "acknowledge", "accept-grade", "hold"])
def test_an_empty_step_does_not_claim_success(cast, file, browser, step):
    response = browser(cast.officer).post(f"/events/{file().pk}/{step}/")
    assert "There is a problem" in response.text


@pytest.mark.parametrize(
    ("role", "progress"), [("manager", "With the unit's manager"), ("officer", "With a safety officer")]
)
def test_keeping_an_event_marks_it_as_read_and_thanks_the_reporter_once(cast, file, browser, role, progress):
    event, reviewer = file(harm="mild"), browser(getattr(cast, role))
    for then in ("keep", "close"):
        offered = reviewer.get(f"/inbox/{event.pk}/").context["form"]["message"].value()
        reviewer.post(f"/inbox/{event.pk}/", {"then": then, "message": offered})
        if then == "keep":
            assert progress_of(Event.objects.get().report) == progress
    assert messages_to(event) == [THANKS, life_cycle.CLOSING_MESSAGE]


class TestLinking:
    def test_the_counted_event_has_the_tags_and_the_worse_harm_until_unlinked(self, cast, file, term, api):
        earlier, later = file(harm="none"), file("ST13", harm="mild")

        def falls():
            found = api(cast.officer).get("/api/v1/events/", {"terms": term("ST13").pk}).data["results"]
            return [(event["id"], event["harm"]) for event in found]

        link_duplicate(officer=cast.officer, duplicate=later, original=earlier)
        assert falls() == [(earlier.pk, "mild")]
        link_duplicate(officer=cast.officer, duplicate=later, original=None)
        assert falls() == [(later.pk, "mild")]
        assert Event.objects.get(pk=earlier.pk).harm == "none"

    def test_a_tag_on_a_linked_report_reaches_the_counted_event(self, cast, file, term):
        counted, linked = file(), file()
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
        retag_event(user=cast.officer, event=linked, add=[term("ST13")])
        assert term("ST13").pk in counted.term_ids()

    def test_a_linked_tag_that_is_taken_off_stays_off(self, cast, file, term):
        counted = file()
        link_duplicate(officer=cast.officer, duplicate=file("ST13"), original=counted)
        retag_event(user=cast.officer, event=counted, remove=[term("ST13")])
        route_events()
        assert term("ST13").pk not in counted.term_ids()

    def test_an_officer_can_grade_the_whole_event_below_a_linked_report(self, cast, file):
        counted = file(harm="none")
        link_duplicate(officer=cast.officer, duplicate=file(harm="severe"), original=counted)
        change(cast.officer, counted, harm="mild")
        route_events()
        assert Event.objects.get(pk=counted.pk).harm == "mild"

    def test_the_counted_event_has_the_votes_and_the_recurrence(self, cast, file, term):
        precedent = file("ST13")
        action = planned(cast, precedent, term, done_on=today() - timedelta(days=9))
        counted, linked = file(), file("ST13")
        ballot = ballot_for(linked, precedent)
        vote_on_match(voter=cast.officer, event=linked, match=precedent, agrees=True, ballot=ballot)
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
        assert votes_on(cast.officer, counted) == {precedent.pk: True}
        assert votes_on(cast.officer, precedent) == {counted.pk: True}
        assert recurrences(cast.officer, [counted]) == {counted.pk: [action]}
        link_duplicate(officer=cast.officer, duplicate=linked, original=None)
        assert votes_on(cast.officer, precedent) == {linked.pk: True}

    def test_a_deadline_keeps_its_date_through_a_link_and_back(self, cast, file):
        add_starter_rules(OPERATOR)
        counted, linked = file(harm="mild"), file(harm="moderate", filed_on=today() - timedelta(days=30))
        route_events()
        due_on = owed_duties(cast.officer).get().due_on
        for original, owing in [(counted, counted), (None, linked)]:
            link_duplicate(officer=cast.officer, duplicate=linked, original=original)
            assert [(duty.event, duty.due_on) for duty in owed_duties(cast.officer)] == [(owing, due_on)]

    def test_a_review_counts_a_linked_pair_once(self, cast, file):
        counted, linked = file(), file()
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
        review = start_review(user=cast.officer, title="A", kind="huddle", events=[counted, linked])
        assert list(review.events.all()) == [counted]

    def test_a_linked_report_is_found_by_its_reference_and_its_words(self, cast, file, browser):
        counted, linked = file(), file(narrative="A wobbly commode")
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
        for words in (linked.reference, "commode"):
            assert list(browser(cast.manager).get("/events/", {"q": words}).context["page"]) == [counted]

    def test_a_search_does_not_read_a_linked_report_of_another_unit(self, cast, units, file, browser):
        linked = file(narrative="A wobbly commode", unit=units.birch)
        link_duplicate(officer=cast.officer, duplicate=linked, original=file())
        assert "0 events" in browser(cast.manager).text("/events/", q="commode")

    def test_its_reporter_hears_an_outcome_that_was_given_before_the_link(self, cast, file):
        counted, linked = file(), file()
        signed_off(cast, [counted])
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
        assert messages_to(linked) == ["New rails are on order"]

    def test_a_second_link_to_another_event_is_refused(self, cast, file, browser):
        first, second, linked = file(), file(), file()
        officer = browser(cast.officer)
        officer.post(f"/events/{linked.pk}/link/", {"original": first.reference})
        assert (
            "already linked"
            in officer.post(f"/events/{linked.pk}/link/", {"original": second.reference}).text
        )
        assert Event.objects.get(pk=linked.pk).duplicate_of == first


def test_a_vote_on_a_set_aside_event_stops_teaching_and_can_be_undone(cast, file, browser):
    event, match = file("ST13"), file("ST13")
    vote_on_match(voter=cast.officer, event=event, match=match, agrees=True, ballot=ballot_for(event, match))
    update_weights()
    assert current_weights().votes == 1
    set_aside(officer=cast.officer, event=match, reason="A test")
    update_weights()
    assert current_weights().votes == 0
    browser(cast.officer).post(f"/events/{event.pk}/similar/{match.pk}/", {"verdict": "withdraw"})
    assert not Vote.objects.exists()


def test_a_recurrence_tagged_and_closed_at_once_reaches_the_owner_and_the_manager(
    cast, units, file, term, browser
):
    reviewed = file("ST13", unit=units.birch, occurred_on=today() - timedelta(days=30))
    action = planned(cast, reviewed, term, done_on=today() - timedelta(days=9))
    event = file(harm="mild")
    browser(cast.officer).post(f"/inbox/{event.pk}/", {"terms": term("ST13").pk, "then": "close"})
    route_events()
    assert cast.manager.notices.filter(text__contains="recurred").exists()
    assert "A recurrence" in browser(cast.manager).text(f"/events/{event.pk}/")
    assert cast.nurse.notices.get(text__contains="happened again").path == f"/actions/{action.pk}/"
    assert "has been reported" in browser(cast.nurse).text(f"/actions/{action.pk}/")


def test_an_event_that_cannot_be_routed_holds_up_no_alert_and_is_tried_again(cast, file, browser):
    faulty, death = file(harm="severe"), file(harm="death")

    def fail_for_one(event):
        if event == faulty:
            raise KeyError("Private words")

    with mock.patch.object(life_cycle, "refresh_deadlines", fail_for_one):
        route_events()
    assert {alert.event for alert in unacknowledged_alerts()} == {faulty, death}
    assert cast.manager.notices.get().path == f"/inbox/{death.pk}/"
    status = browser(cast.admin).text("/status/")
    assert "KeyError" in status
    assert "Private words" not in status

    Job.objects.filter(name="routing again").delete()  # as when the next minute has begun
    route_events()
    assert not Failure.objects.exists()
    assert cast.manager.notices.count() == 2
