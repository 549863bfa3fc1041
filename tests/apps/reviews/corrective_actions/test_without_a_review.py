"""Actions that follow an event or stand alone, and the list's filter and download."""

import csv
import io
from types import SimpleNamespace

import pytest
from django.urls import reverse

from pse_reporting.accounts.models import Grant, Role, SpecialistTeam, today
from pse_reporting.events.models import Event
from pse_reporting.insights.briefings.huddles import huddle
from pse_reporting.privacy.redaction import redact, removable_review_files
from pse_reporting.privacy.retention import delete_old_lone_actions, delete_some_expired
from pse_reporting.reviews.corrective_actions.actions import accept_action, plan_action, update_action
from pse_reporting.reviews.corrective_actions.sight import actions_visible_to
from pse_reporting.reviews.corrective_actions.verdicts import judge_actions
from pse_reporting.reviews.models import Action, ReviewFile
from pse_reporting.reviews.triage.restricting import exclude_people
from tests.apps.helpers import planned, remove_name
from tests.apps.pages import press
from tests.apps.reviews.steps import ago, edit_review

ONE_YEAR = SimpleNamespace(years=1, serious_years=1)


@pytest.fixture
def plan(cast):
    def planning(*, units=(), terms=(), **fields):
        fields = {"title": "Low beds", "owner": cast.nurse, "due_on": today(), "strength": 3, **fields}
        action = Action(**fields)
        plan_action(user=cast.officer, action=action, units=units, terms=terms)
        return action

    return planning


def who_sees(cast, action):
    roles = ["nurse", "manager", "officer", "south_officer", "admin"]
    return {role for role in roles if action in actions_visible_to(getattr(cast, role))}


def attach(cast, action):
    return action.files.create(
        content_type="application/pdf", data=b"%", added_by=cast.nurse, added_on=today()
    )


def test_an_action_is_added_from_its_events_page_and_starts_no_review(cast, file, browser):
    event = file("ST13")
    manager = browser(cast.manager)
    form = manager.get(f"/events/{event.pk}/actions/new/")
    press(manager, "Add the action", form, title="Low beds", owner=cast.nurse.pk, due_on=today(), strength=3)
    assert "Low beds" in manager.text(f"/events/{event.pk}/handling/")
    assert not event.reviews.exists()


def test_an_events_action_is_seen_with_the_event(cast, file, units, plan):
    action = plan(event=file(), units=[units.alder])
    assert who_sees(cast, action) == {"nurse", "manager", "officer"}
    exclude_people(officer=cast.officer, event=action.event, add=[cast.manager])
    assert who_sees(cast, action) == {"nurse", "officer"}
    assert huddle(cast.manager, units.alder).actions == []


def test_a_lone_action_is_seen_by_those_who_answer_for_its_units(cast, units, plan):
    assert who_sees(cast, plan(units=[units.alder])) == {"nurse", "manager", "officer"}
    assert who_sees(cast, plan()) == {"nurse", "officer", "south_officer"}


def test_a_lone_action_is_verified_judged_and_recommended(cast, file, term, plan, browser):
    action = plan(terms=[term("ST13")], decided_on=ago(50))
    update_action(
        user=cast.nurse, action=action, changes={"done_on": ago(40), "evidence": "Yes"}, version=None
    )
    accept_action(user=cast.officer, action=action, version=None)
    judge_actions()
    officer = browser(cast.officer)
    assert "Too early to tell" in officer.text(f"/actions/{action.pk}/")
    assert "Low beds" in officer.text(f"/events/{file('ST13').pk}/")


def test_the_api_plans_one_for_an_event_that_the_caller_sees(cast, file, api):
    fields = {"title": "Rails", "owner": "nurse", "due_on": str(today()), "strength": 1, "event": file().pk}
    statuses = []
    for user in (cast.manager, cast.south_officer, cast.nurse):
        statuses.append(api(user).post("/api/v1/actions/", fields, format="json").status_code)
    assert statuses == [201, 400, 403]


def test_redaction_reaches_both_kinds_and_their_history(cast, file, plan, browser):
    event = file()
    actions = [plan(event=event, title="Move Mrs Ngata"), plan(title="Ring Mrs Ngata")]
    for action in actions:
        update_action(user=cast.nurse, action=action, changes={"evidence": "Ngata agrees"}, version=None)
    remove_name(cast.officer, event, "Ngata")
    for action in actions:
        assert "Ngata" not in browser(cast.officer).text(f"/actions/{action.pk}/")


def test_redaction_removes_evidence(cast, file, plan):
    event = file()
    attach(cast, plan(event=event))
    files = removable_review_files(cast.officer, event)
    redact(officer=cast.officer, event=event, phrases=[], ticked=[], reason="A face", review_files=files)
    assert not ReviewFile.objects.exists()


def test_an_event_is_kept_until_its_action_is_finished_and_then_both_go(cast, file, plan):
    action = plan(event=file())
    attach(cast, action)
    Event.objects.update(status="closed", closed_on=ago(800))
    assert not delete_some_expired(ONE_YEAR)
    Action.objects.update(dropped=True)
    assert delete_some_expired(ONE_YEAR)
    assert not Action.objects.exists()
    assert not cast.nurse.notices.exists()


def test_retention_deletes_only_the_old_finished_lone_actions(plan):
    plan(done_on=ago(800))
    kept = {plan(done_on=ago(10)), plan(decided_on=ago(900), due_on=ago(800))}
    delete_old_lone_actions(ONE_YEAR)
    assert set(Action.objects.all()) == kept


def test_the_pages_open_for_someone_who_sees_events_in_every_way(cast, file, term, units, browser):
    """Theirs are the most deeply nested queries, and SQLite has a limit."""
    action = planned(cast, file("ST13"), term, done_on=today())
    edit_review(cast.officer, action.review, members=[cast.manager])
    exclude_people(officer=cast.officer, event=file(), add=[cast.manager])
    SpecialistTeam.objects.create(name="Falls").members.add(cast.manager)
    Grant.objects.create(user=cast.manager, role=Role.OFFICER, site=units.alder.site)
    addresses = [
        f"/actions/?unit={units.alder.pk}&owner={cast.nurse.pk}&format=csv",
        f"/actions/{action.pk}/",
        f"/reviews/{action.review_id}/",
        f"/reviews/files/{attach(cast, action).pk}/",
        f"/events/{file('ST13').pk}/",
        reverse("huddle", args=[units.alder.pk]),
        reverse("board-pack"),
    ]
    manager = browser(cast.manager)
    assert {manager.get(address).status_code for address in addresses} == {200}


def rows_in(response):
    return list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_the_list_its_download_and_the_api_share_one_filter(cast, file, units, plan, browser, api):
    wanted = plan(event=file(), due_on=ago(3))
    plan(event=file())
    plan(due_on=ago(3))
    query = f"?state=overdue&unit={units.alder.pk}&words=beds"
    officer = browser(cast.officer)
    assert list(officer.get(f"/actions/{query}").context["page"]) == [wanted]
    assert [row["id"] for row in rows_in(officer.get(f"/actions/{query}&format=csv"))] == [str(wanted.pk)]
    assert [row["id"] for row in api(cast.officer).get(f"/api/v1/actions/{query}").json()["results"]] == [
        wanted.pk
    ]


def test_an_owners_download_tells_nothing_of_the_event(cast, file, plan, browser):
    plan(event=file(), check_result="Mrs X fell")
    (row,) = rows_in(browser(cast.nurse).get("/actions/?format=csv"))
    assert (row["action"], row["event"], row["check_result"]) == ("Low beds", "", "")


def test_a_bad_filter_is_explained_and_downloads_nothing(cast, plan, browser):
    plan()
    assert "Enter a valid date" in browser(cast.officer).text("/actions/?due_to=soon&format=csv")
