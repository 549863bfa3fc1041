"""How reviews and actions hold their events, and pass on when people leave."""

from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError

from pse_reporting.accounts.models import today
from pse_reporting.accounts.people import save_user
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.audit.chain import seal
from pse_reporting.audit.editing import ConfirmationNeededError
from pse_reporting.events.models import Event
from pse_reporting.reviews.corrective_actions.planning import update_action
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.handover.passing_on import hand_over_work
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.investigations.signing_off import reopen_review, sign_off
from pse_reporting.reviews.triage.inbox import inbox_of
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.updating import update_event
from tests.apps.helpers import planned


def ago(days):
    return today() - timedelta(days=days)


def status_of(event):
    return Event.objects.get(pk=event.pk).status


def review_of(*events, lead):
    return start_review(user=lead, title="A review", kind="huddle", events=events)


def edit(user, review, **changes):
    update_review(user=user, review=review, changes=changes, version=None)


def finish(officer, review):
    edit(officer, review, findings="No rails")
    sign_off(officer=officer, review=review, version=None, outcome="Rails are on order")


def record(user, action, **changes):
    update_action(user=user, action=action, changes=changes, version=None)


@pytest.mark.parametrize("status", ["closed", "with_manager"])
def test_a_manager_cannot_take_an_event_out_of_an_open_review(cast, file, status):
    event = file(harm="mild")
    review_of(event, lead=cast.officer)
    with pytest.raises(ValidationError, match="review"):
        update_event(user=cast.manager, event=event, changes={"status": status})
    assert status_of(event) == "in_review"


def test_a_manager_cannot_overwrite_an_officers_findings(cast, file):
    review = review_of(file(), lead=cast.manager)
    edit(cast.manager, review, findings="A draft")
    edit(cast.officer, review, findings="No rails")
    with pytest.raises(ValidationError, match="only an officer"):
        edit(cast.manager, review, findings="Nobody's fault")


def test_an_event_that_leaves_its_review_is_no_longer_in_review(cast, file):
    stays, leaves = file(), file()
    edit(cast.officer, review_of(stays, leaves, lead=cast.officer), events=[stays])
    assert [status_of(stays), status_of(leaves)] == ["in_review", "with_manager"]


def test_reopening_a_review_reopens_its_events_but_not_its_closed_precedents(cast, file):
    event, precedent = file(), file()
    update_event(user=cast.officer, event=precedent, changes={"status": "closed"})
    review = review_of(event, precedent, lead=cast.officer)
    finish(cast.officer, review)
    reopen_review(officer=cast.officer, review=review)
    assert [status_of(event), status_of(precedent)] == ["in_review", "closed"]


def test_a_closed_precedent_gets_no_deadline_from_joining_a_review(cast, file):
    precedent = file(harm="severe")
    update_event(user=cast.officer, event=precedent, changes={"status": "closed"})
    add_starter_rules(OPERATOR)
    finish(cast.officer, review_of(precedent, lead=cast.officer))
    assert not precedent.deadlines.exists()


def test_signing_off_asks_first_when_a_reply_is_unanswered(cast, file):
    event = file()
    review = review_of(event, lead=cast.officer)
    add_to_report(report=event.report, text="There is more")
    with pytest.raises(ConfirmationNeededError, match=event.reference):
        finish(cast.officer, review)


def test_only_an_officer_drops_an_action_of_a_signed_off_review_and_its_owner_is_told(cast, file, term):
    action = planned(cast, file(), term)
    finish(cast.officer, action.review)
    with pytest.raises(ValidationError, match="only a safety officer"):
        record(cast.manager, action, dropped=True)
    record(cast.officer, action, dropped=True)
    assert cast.nurse.notices.first().text == "An action has been dropped."


def test_the_officer_is_told_when_a_manager_changes_a_plan_that_she_signed_off(cast, file, term):
    action = planned(cast, file(), term)
    finish(cast.officer, action.review)
    record(cast.manager, action, due_on=ago(-300))
    assert "changed since its review was signed off" in cast.officer.notices.first().text


def test_a_dropped_action_cannot_be_recorded_as_done(cast, file, term):
    action = planned(cast, file(), term, dropped=True)
    with pytest.raises(ValidationError, match="was dropped"):
        record(cast.nurse, action, done_on=today(), evidence="Photos")


def test_an_action_cannot_be_done_before_it_was_planned(cast, file, term):
    with pytest.raises(ValidationError, match="planned on"):
        record(cast.nurse, planned(cast, file(), term), done_on=ago(1), evidence="Photos")


def test_the_later_check_follows_a_corrected_done_date(cast, file, term):
    action = planned(cast, file(), term, decided_on=ago(100))
    record(cast.nurse, action, done_on=ago(90), evidence="Photos")
    record(cast.nurse, action, done_on=ago(10))
    assert action.check_on == ago(10 - 180)
    record(cast.nurse, action, done_on=None)
    assert action.check_on is None


def test_a_later_check_that_someone_chose_stays(cast, file, term):
    action = planned(cast, file(), term, check_on=ago(-30))
    record(cast.nurse, action, done_on=today(), evidence="Photos")
    assert action.check_on == ago(-30)


@pytest.mark.parametrize("loses", ["sign-in", "role"])
def test_the_work_of_someone_who_leaves_is_handed_over(cast, file, term, loses):
    event = file(harm="mild")
    update_event(user=cast.officer, event=event, changes={"assignee": cast.manager})
    review = review_of(file(), lead=cast.manager)
    action = planned(cast, file(), term, owner=cast.manager)
    cast.officer.notices.all().delete()

    cast.manager.is_active = loses != "sign-in"
    grants = [] if loses == "role" else list(cast.manager.grants.all())
    save_user(administrator=OPERATOR, user=cast.manager, grants=grants)
    seal()
    hand_over_work()

    for row in (event, review, action):
        row.refresh_from_db()
    assert (event.assignee, review.lead, action.owner) == (None, cast.officer, cast.officer)
    assert event in inbox_of(cast.officer)
    told_of = set(cast.officer.notices.values_list("path", flat=True))
    assert told_of == {f"/inbox/{event.pk}/", f"/reviews/{review.pk}/", f"/actions/{action.pk}/", "/inbox/"}
