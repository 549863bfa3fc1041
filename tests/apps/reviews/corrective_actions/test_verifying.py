"""An action counts as done only once someone other than its owner has accepted it."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import PermissionDenied, ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile

from pse_reporting.accounts.models import today
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import ConfirmationNeededError, EditConflictError
from pse_reporting.insights.briefings.board_pack import board_pack, board_period
from pse_reporting.insights.briefings.huddles import huddle
from pse_reporting.reviews.corrective_actions.actions import accept_action, send_action_back, update_action
from pse_reporting.reviews.corrective_actions.chasing import chase_actions
from pse_reporting.reviews.corrective_actions.effects import outcome_of
from pse_reporting.reviews.models import Action
from tests.apps.helpers import planned
from tests.apps.pages import go_ahead, press
from tests.apps.reviews.steps import ago, edit_review
from tests.apps.web.receipt.photos import photo


def change(user, action, **changes):
    update_action(user=user, action=action, changes=changes, version=None)


def accept(user, action):
    accept_action(user=user, action=action, version=None, confirmed=True)


def notices_of(user):
    return [notice.text for notice in user.notices.all()]


@pytest.fixture
def backdated(cast, file, term):
    """Thirteen months overdue, and said today to have been done in time."""
    action = planned(cast, file("ST13", occurred_on=ago(460)), term, decided_on=ago(450), due_on=ago(400))
    change(cast.nurse, action, done_on=ago(401), evidence="done")
    return action


def pack_of(officer):
    return board_pack(officer, board_period(officer, None, None))


def test_a_backdated_action_stays_overdue_everywhere_until_it_is_accepted(cast, units, backdated, browser):
    pack = pack_of(cast.officer)
    chase_actions(today())
    assert [briefed.action for briefed in pack.actions.overdue] == [backdated]
    assert pack.actions.fixes == []
    assert [briefed.action for briefed in huddle(cast.manager, units.alder).actions] == [backdated]
    assert outcome_of(backdated, cast.officer) is None
    assert "An action is well overdue." in notices_of(cast.officer)
    assert "400 days after it was due" in browser(cast.officer).text("/actions/?state=overdue")


def test_accepting_a_backdated_action_needs_a_second_look(cast, backdated):
    with pytest.raises(ConfirmationNeededError, match="when it was overdue"):
        accept_action(user=cast.officer, action=backdated, version=None)


def test_an_accepted_action_is_judged_and_the_board_sees_how_late_it_was_recorded(cast, backdated, browser):
    go_ahead(browser(cast.officer), f"/actions/{backdated.pk}/verify/", {"decision": "accept"})
    pack = pack_of(cast.officer)
    assert pack.actions.overdue == []
    assert [fix.action.done_on for fix in pack.actions.fixes] == [ago(401)]
    assert [briefed.action.days_recorded_late for briefed in pack.actions.recorded_late] == [400]


def test_the_due_day_cannot_be_moved_to_hide_lateness(cast, backdated):
    with pytest.raises(ValidationError, match="the day that it was due stays"):
        change(cast.officer, backdated, due_on=today())


@pytest.mark.parametrize("role", ["nurse", "manager", "south_officer"])
def test_only_its_lead_or_its_officer_accepts_it(cast, backdated, role):
    with pytest.raises(PermissionDenied):
        accept(getattr(cast, role), backdated)


def test_a_manager_who_leads_its_review_accepts_it(cast, backdated):
    edit_review(cast.officer, backdated.review, lead=cast.manager)
    accept(cast.manager, backdated)
    assert backdated.state == Action.State.ACCEPTED


def test_an_officer_cannot_accept_her_own(cast, file, term):
    action = planned(cast, file(), term, owner=cast.officer)
    change(cast.officer, action, done_on=today(), evidence="Photos")
    with pytest.raises(ValidationError, match="someone else must verify"):
        accept(cast.officer, action)


def test_an_officer_cannot_accept_her_own_by_handing_it_over(cast, file, term):
    action = planned(cast, file(), term, owner=cast.officer)
    change(cast.officer, action, owner=cast.nurse, done_on=today(), evidence="Photos")
    with pytest.raises(ValidationError, match="someone else must verify"):
        accept(cast.officer, action)


def test_evidence_that_changed_since_it_was_read_is_not_accepted(cast, backdated):
    version = backdated.version
    change(cast.nurse, backdated, evidence="Something else")
    with pytest.raises(EditConflictError):
        accept_action(user=cast.officer, action=backdated, version=version, confirmed=True)


def test_another_day_withdraws_the_acceptance(cast, backdated):
    accept(cast.officer, backdated)
    change(cast.nurse, backdated, done_on=ago(420))
    assert backdated.state == Action.State.WAITING


def test_the_owner_reads_why_it_was_sent_back(cast, backdated, browser):
    send_action_back(user=cast.officer, action=backdated, reason="Attach the audit", version=None)
    assert backdated.state == Action.State.TO_DO
    assert "Attach the audit" in browser(cast.nurse).text(f"/actions/{backdated.pk}/")


def test_verifiers_are_asked_and_then_reminded(cast, backdated):
    chase_actions(today() + timedelta(days=7))
    assert "An action is recorded as done. Please accept it, or send it back." in notices_of(cast.officer)
    assert "An action is still waiting to be accepted or sent back." in notices_of(cast.officer)


def test_attached_evidence_is_cleaned_and_kept_from_others(cast, backdated, browser):
    nurse = browser(cast.nurse)
    upload = SimpleUploadedFile("rails.jpg", photo())
    press(nurse, "Save", nurse.get(f"/actions/{backdated.pk}/"), upload=upload)
    address = f"/reviews/files/{backdated.files.get().pk}/"
    opened = browser(cast.officer).get(address)
    assert opened["Content-Type"].startswith("image/")
    assert b"Jane Doe" not in opened.content
    assert browser(cast.south_officer).get(address).status_code == 404


def test_the_api_records_sends_back_and_accepts(cast, file, term, api):
    address = f"/api/v1/actions/{planned(cast, file(), term).pk}/"
    progress = {"done_on": str(today()), "evidence": "Photos"}
    recorded = api(cast.nurse).patch(address, progress, format="json").json()
    assert (recorded["done_on"], recorded["recorded_on"]) == (str(today()), str(today()))
    assert recorded["state"] == "waiting"
    officer = api(cast.officer)
    assert officer.post(f"{address}accept/", {}, format="json").json()["state"] == "accepted"
    sent_back = officer.post(f"{address}send-back/", {"reason": "Blurred"}, format="json")
    assert sent_back.json()["state"] == "to_do"


def test_an_action_that_was_stored_as_done_keeps_its_verdict(cast, file, term, browser):
    action = planned(cast, file(), term, done_on=ago(300), said_done_on=None, verdict="fewer", evidence="Yes")
    audit.record(cast.nurse, "action.changed", action, ["done_on"])
    import_module("pse_reporting.reviews.migrations.0010_actions_done_before_verification").keep_as_done(
        apps, None
    )
    action.refresh_from_db()
    assert (action.said_done_on, action.recorded_on) == (ago(300), today())
    officer = browser(cast.officer)
    press(officer, "Save", officer.get(f"/actions/{action.pk}/"), check_result="It held")
    page = officer.text("/actions/")
    assert "Recorded before verification" in page
    assert "Fewer events since" in page


@pytest.fixture
def overdue(cast, file, term):
    """In a review that the manager leads."""
    action = planned(cast, file("ST13"), term, decided_on=ago(450), due_on=ago(400))
    edit_review(cast.officer, action.review, lead=cast.manager)
    return action


def test_a_lead_cannot_accept_what_she_recorded_and_the_officer_is_asked(cast, overdue):
    change(cast.manager, overdue, done_on=ago(401), evidence="done")
    with pytest.raises(ValidationError, match="someone else must verify"):
        accept(cast.manager, overdue)
    assert "An action is recorded as done. Please accept it, or send it back." in notices_of(cast.officer)


def test_an_officer_records_it_for_its_owner_and_the_api_names_her_twice(cast, overdue, api):
    change(cast.officer, overdue, done_on=today(), evidence="I saw the rails")
    accept(cast.officer, overdue)
    shown = api(cast.nurse).get(f"/api/v1/actions/{overdue.pk}/").json()
    assert (shown["recorded_by"], shown["accepted_by"]) == ("officer", "officer")


@pytest.mark.parametrize("owner_since", ["manager", "nurse"])
def test_whoever_has_owned_an_overdue_action_cannot_put_it_off(cast, overdue, owner_since):
    change(cast.officer, overdue, owner=cast.manager)
    change(cast.manager, overdue, owner=getattr(cast, owner_since))
    with pytest.raises(ValidationError, match="can give it more time"):
        change(cast.manager, overdue, due_on=today())


@pytest.mark.parametrize("role", ["manager", "officer"])
def test_its_lead_or_an_officer_gives_it_more_time(cast, overdue, role):
    change(getattr(cast, role), overdue, due_on=today())
    assert overdue.due_on == today()


def test_it_cannot_be_put_off_and_recorded_in_one_step(cast, overdue):
    with pytest.raises(ValidationError, match="the day that it was due stays"):
        change(cast.officer, overdue, due_on=today(), done_on=ago(401), evidence="done")


@pytest.mark.parametrize("changes", [{"title": "Replace every bed"}, {"strength": 3}])
def test_an_acceptance_does_not_cover_a_plan_that_its_owner_rewrites(cast, overdue, changes):
    change(cast.manager, overdue, owner=cast.manager, done_on=today(), evidence="Posters are up")
    accept(cast.officer, overdue)
    change(cast.officer, overdue, description="On every door")
    assert overdue.state == Action.State.ACCEPTED
    change(cast.manager, overdue, **changes)
    assert overdue.state == Action.State.WAITING


def test_the_later_check_cannot_be_settled_before_the_action_is_accepted(cast, backdated, browser):
    assert "did it work?" not in browser(cast.officer).text(f"/actions/{backdated.pk}/")
    with pytest.raises(ValidationError, match="once it is done and accepted"):
        change(cast.officer, backdated, check_result="It worked")


def test_an_action_that_is_to_do_again_is_to_check_again(cast, backdated):
    accept(cast.officer, backdated)
    change(cast.officer, backdated, check_result="It worked")
    change(cast.nurse, backdated, done_on=None)
    assert (backdated.checked_on, backdated.check_result) == (None, "")


def test_other_line_endings_are_not_other_evidence(cast, backdated, browser):
    change(cast.nurse, backdated, evidence="Rails\r\nMats")
    accept(cast.officer, backdated)
    officer = browser(cast.officer)
    press(officer, "Save", officer.get(f"/actions/{backdated.pk}/"), check_result="It held")
    backdated.refresh_from_db()
    assert (backdated.state, backdated.checked_on) == (Action.State.ACCEPTED, today())


def test_a_refused_form_says_that_its_file_was_not_kept(cast, backdated, browser):
    fields = {"version": backdated.version, "done_on": today(), "evidence": ""}
    upload = SimpleUploadedFile("rails.jpg", photo())
    refused = browser(cast.nurse).post(f"/actions/{backdated.pk}/", {**fields, "upload": upload})
    assert "Your file has not been attached" in refused.text
    assert not backdated.files.exists()
