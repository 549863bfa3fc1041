"""What is kept or confidential stays so on the side routes, and after a link or a review has let go of it."""

import pytest

from pse_reporting.accounts.models import Grant, Role
from pse_reporting.events.tagging import retag_event
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.briefings.huddles import huddle
from pse_reporting.privacy.audit_log.visibility import EVENT, entries_visible_to
from pse_reporting.reviews.investigations.sight import sees_review
from pse_reporting.reviews.investigations.signing_off import sign_off
from pse_reporting.reviews.models import Action
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.messaging import add_note, write_to_reporter
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from tests.apps.helpers import planned
from tests.apps.reviews.steps import edit_review, review_of


@pytest.mark.parametrize("call", ["events/{other}/similar/", "similar/?terms={term}", "units/{unit}/huddle/"])
def test_no_call_that_lists_events_gives_a_manager_a_confidential_exchange(cast, file, term, api, call):
    event = file("ST12", user=cast.nurse, identity="confidential")
    write_to_reporter(author=cast.officer, event=event, text="Dear Jane Doe")
    path = "/api/v1/" + call.format(other=file("ST12").pk, term=term("ST12").pk, unit=event.unit_id)

    shown = api(cast.manager).get(path).text

    assert event.reference in shown
    assert "Jane Doe" not in shown
    assert "Jane Doe" in api(cast.officer).get(path).text


def test_a_review_stays_hidden_after_the_kept_report_is_taken_out_of_it(cast, file):
    ordinary = file()
    kept = file(officers_only=True)
    review = review_of(ordinary, lead=cast.manager)
    edit_review(cast.officer, review, events=[ordinary, kept], findings="The manager shouted")
    edit_review(cast.officer, review, events=[ordinary])
    assert not sees_review(cast.manager, review)
    assert sees_review(cast.officer, review)


def test_a_review_comes_back_when_another_units_event_is_taken_out_of_it(cast, units, file):
    ordinary = file()
    review = review_of(ordinary, file(unit=units.birch), lead=cast.officer)
    edit_review(cast.officer, review, events=[ordinary])
    assert sees_review(cast.manager, review)


class TestAReportThatWasLinkedWithAKeptOne:
    @pytest.fixture
    def ordinary(self, file):
        return file(harm="mild")

    @pytest.fixture
    def kept(self, cast, file, ordinary):
        kept = file(officers_only=True)
        link_duplicate(officer=cast.officer, duplicate=kept, original=ordinary)
        return kept

    def test_its_review_is_not_uncovered_by_unlinking(self, cast, ordinary, kept):
        review = review_of(ordinary, lead=cast.officer)
        edit_review(cast.officer, review, findings="The manager shouted")
        sign_off(officer=cast.officer, review=review, version=None, outcome="She will be retrained")
        link_duplicate(officer=cast.officer, duplicate=kept, original=None)
        assert not visible_to(cast.manager)

    def test_nor_is_the_history_of_its_tags(self, cast, term, ordinary, kept):
        retag_event(user=cast.officer, event=ordinary, add=[term("ST12")])
        link_duplicate(officer=cast.officer, duplicate=kept, original=None)
        assert not visible_to(cast.manager)

    def test_it_keeps_no_words_of_the_kept_reporter(self, cast, api, ordinary, kept):
        add_to_report(report=kept.report, text="His hip was fractured")
        link_duplicate(officer=cast.officer, duplicate=kept, original=None)
        assert api(cast.manager).get(f"/api/v1/events/{ordinary.pk}/").json()["flagged_words"] == []


def test_a_manager_is_not_told_of_a_recurrence_of_what_is_kept_from_her(cast, file, term):
    action = planned(cast, file(officers_only=True), term)
    Action.objects.filter(pk=action.pk).update(done_on="2020-01-01")
    file("ST12")
    route_events()
    assert cast.officer.notices.filter(text__contains="recurred").exists()
    assert not cast.manager.notices.filter(text__contains="recurred").exists()


def test_an_officers_huddle_leaves_out_the_actions_that_came_from_a_kept_report(cast, units, file, term):
    ordinary = planned(cast, file(), term)
    planned(cast, file(officers_only=True), term).units.add(units.alder)
    assert [briefed.action for briefed in huddle(cast.officer, units.alder).actions] == [ordinary]


def test_a_manager_who_is_also_an_administrator_finds_no_kept_report_in_the_audit_log(cast, file):
    Grant.objects.create(user=cast.manager, role=Role.ADMINISTRATOR)
    ordinary = file()
    kept = file(officers_only=True)
    for event in (ordinary, kept):
        add_note(author=cast.officer, event=event, text="A note")
    about_events = entries_visible_to(cast.manager).filter(subject_type=EVENT)
    assert {entry.subject_id for entry in about_events} == {str(ordinary.pk)}
