"""Finding other reports of an event, and linking them."""

from datetime import date, time, timedelta

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.models import Event
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.feedback.votes import vote_on_match, votes_on
from pse_reporting.matching.search.similar import Options, ballot_for, similar_to
from pse_reporting.reviews.corrective_actions.recurrences import recurrences
from pse_reporting.reviews.duties.deadlines import owed_duties
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.likely_duplicates import likely_duplicates
from pse_reporting.reviews.triage.new_events import route_events
from tests.apps.helpers import planned
from tests.apps.reviews.steps import change, finish_review, messages_to, review_of


class TestLinking:
    def test_the_counted_event_has_the_tags_and_the_worse_harm_until_unlinked(self, cast, file, term, api):
        earlier = file(harm="none")
        later = file("ST13", harm="mild")

        def falls():
            found = api(cast.officer).get("/api/v1/events/", {"terms": term("ST13").pk}).data["results"]
            return [(event["id"], event["harm"]) for event in found]

        link_duplicate(officer=cast.officer, duplicate=later, original=earlier)
        assert falls() == [(earlier.pk, "mild")]
        link_duplicate(officer=cast.officer, duplicate=later, original=None)
        assert falls() == [(later.pk, "mild")]
        assert Event.objects.get(pk=earlier.pk).harm == "none"

    def test_a_tag_on_a_linked_report_reaches_the_counted_event(self, cast, file, term):
        counted = file()
        linked = file()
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
        counted = file()
        linked = file("ST13")
        ballot = ballot_for(linked, precedent)
        vote_on_match(voter=cast.officer, event=linked, match=precedent, agrees=True, ballot=ballot)
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
        assert votes_on(cast.officer, counted) == {precedent.pk: True}
        assert votes_on(cast.officer, precedent) == {counted.pk: True}
        assert recurrences(cast.officer, [counted])[counted.pk].confirmed == [action.pk]
        link_duplicate(officer=cast.officer, duplicate=linked, original=None)
        assert votes_on(cast.officer, precedent) == {linked.pk: True}

    def test_a_deadline_keeps_its_date_through_a_link_and_back(self, cast, file):
        add_starter_rules(OPERATOR)
        counted = file(harm="mild")
        linked = file(harm="moderate", filed_on=today() - timedelta(days=30))
        route_events()
        due_on = owed_duties(cast.officer).get().due_on
        for original, owing in [(counted, counted), (None, linked)]:
            link_duplicate(officer=cast.officer, duplicate=linked, original=original)
            assert [(duty.event, duty.due_on) for duty in owed_duties(cast.officer)] == [(owing, due_on)]

    def test_a_review_counts_a_linked_pair_once(self, cast, file):
        counted = file()
        linked = file()
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
        review = start_review(user=cast.officer, title="A", kind="huddle", events=[counted, linked])
        assert list(review.events.all()) == [counted]

    def test_a_linked_report_is_found_by_its_reference_and_its_words(self, cast, file, browser):
        counted = file()
        linked = file(narrative="A wobbly commode")
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
        for words in (linked.reference, "commode"):
            assert list(browser(cast.manager).get("/events/", {"q": words}).context["page"]) == [counted]

    def test_a_search_does_not_read_a_linked_report_of_another_unit(self, cast, units, file, browser):
        linked = file(narrative="A wobbly commode", unit=units.birch)
        link_duplicate(officer=cast.officer, duplicate=linked, original=file())
        assert "0 events" in browser(cast.manager).text("/events/", q="commode")

    def test_its_reporter_hears_an_outcome_that_was_given_before_the_link(self, cast, file):
        counted = file()
        linked = file()
        finish_review(cast.officer, review_of(counted, lead=cast.officer))
        link_duplicate(officer=cast.officer, duplicate=linked, original=counted)
        assert messages_to(linked) == ["New rails are on order"]

    def test_a_second_link_to_another_event_is_refused(self, cast, file, browser):
        first = file()
        second = file()
        linked = file()
        officer = browser(cast.officer)
        officer.post(f"/events/{linked.pk}/link/", {"original": first.reference})
        assert (
            "already linked"
            in officer.post(f"/events/{linked.pk}/link/", {"original": second.reference}).text
        )
        assert Event.objects.get(pk=linked.pk).duplicate_of == first


@pytest.fixture
def two_reports_of_a_fall(cast, file):
    """Among three others in the same words, which differ in their patient, their hour or their day."""
    facts = {"occurred_on": today(), "occurred_at": time(9), "patient_reference": "H123"}
    first = file("ST13", narrative="Slid off the bed reaching for a drink", **facts)
    second = file("ST13", narrative="Patient slid off her bed", user=cast.nurse, **facts)
    for differing in (
        {"patient_reference": "H999"},
        {"occurred_at": time(22)},
        {"occurred_on": date(2020, 1, 1)},
    ):
        file("ST13", narrative=first.narrative, **{**facts, **differing})
    return first, second


def test_only_the_report_of_the_same_patient_and_time_is_offered(cast, two_reports_of_a_fall):
    first, second = two_reports_of_a_fall
    (offered,) = likely_duplicates(cast.officer, second)
    assert offered.event == first
    assert offered.reasons[0] == "the same patient"


def test_linked_reports_count_once_until_they_are_unlinked(cast, two_reports_of_a_fall, browser):
    first, second = two_reports_of_a_fall
    link_duplicate(officer=cast.officer, duplicate=second, original=first)
    officer = browser(cast.officer)
    assert "4 events" in officer.text("/events/")
    assert "Patient slid off her bed" in officer.text(f"/events/{first.pk}/")
    assert second not in [case.event for case in similar_to(cast.officer, "slid", {}, Options()).ranked]
    link_duplicate(officer=cast.officer, duplicate=second, original=None)
    assert "5 events" in officer.text("/events/")


def test_a_linked_report_is_closed_with_the_event_that_it_counts_as(cast, two_reports_of_a_fall, browser):
    first, second = two_reports_of_a_fall
    link_duplicate(officer=cast.officer, duplicate=second, original=first)
    change(cast.officer, first, status="closed")
    assert ">Closed<" in browser(cast.nurse).text(f"/my-reports/{second.report.pk}/")


def test_linking_cannot_hide_the_worse_harm(cast, file):
    link_duplicate(officer=cast.officer, duplicate=file(harm="death"), original=file(harm="none"))
    assert visible_to(cast.officer).get().harm == "death"
