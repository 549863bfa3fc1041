"""Recording candour and writing its letter, on the pages and through the API."""

import csv
import io

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.models import CandourPolicy
from pse_reporting.reviews.triage.life_cycle import catch_up
from tests.apps.reviews.candour import told
from tests.apps.reviews.steps import change


@pytest.fixture
def event(cast, file):
    add_starter_rules(OPERATOR)
    event = file(harm="severe", affected="patient", occurred_on=today())
    catch_up(event)
    return event


def path_of(event, kind):
    return f"/events/{event.pk}/candour/{event.candour_stages.get(kind=kind).pk}/"


def test_duties_lists_each_stage_and_outside_report_of_a_closed_event_soonest_first(cast, event, browser):
    change(cast.officer, event, status="closed")
    duties = browser(cast.manager).get("/inbox/duties/").context["duties"]
    assert [duty.name for duty in duties] == [
        "Tell the board",
        "Candour: conversation and apology",
        "Candour: letter",
        "Candour: findings shared",
    ]
    assert browser(cast.south_officer).get("/inbox/duties/").context["duties"] == []


def test_a_manager_records_the_conversation(cast, event, browser):
    record = {"outcome": "done", "done_on": today(), "by_whom": "Dr Ito", "to_whom": "Her son"}
    page = browser(cast.manager).post(path_of(event, "conversation"), record, follow=True).text
    assert "By Dr Ito" in page
    assert "To Her son" in page


def test_a_stale_form_does_not_overwrite_the_record(cast, event, browser):
    told(cast.officer, event.candour_stages.first())
    stale = {"outcome": "declined", "note": "She said no", "version": 0}
    assert (
        "Someone else changed this" in browser(cast.manager).post(path_of(event, "conversation"), stale).text
    )
    assert event.candour_stages.first().outcome == "done"


def test_the_letter_is_filled_in_and_what_people_typed_stays_text(cast, event, browser):
    told(cast.manager, event.candour_stages.first(), to_whom="<b>{writer}</b> {{ 7|add:7 }}")
    page = browser(cast.officer).get(path_of(event, "letter") + "letter/")
    assert "Dear &lt;b&gt;{writer}&lt;/b&gt; {{ 7|add:7 }}," in page.text
    assert event.reference in page.context["letter"]
    assert "[Say what happened, in plain words.]" in page.context["gaps"]


def test_a_letter_is_kept_as_it_was_sent(cast, event, browser):
    officer = browser(cast.officer)
    path = path_of(event, "letter") + "letter/write/"
    assert "We are sorry." in officer.post(path, {"letter": "We are sorry."}, follow=True).text
    told(cast.officer, event.candour_stages.get(kind="letter"))
    assert "recorded as sent" in officer.post(path, {"letter": "Other words"}).text
    assert event.candour_stages.get(kind="letter").letter == "We are sorry."


def test_an_administrator_edits_the_template(cast, event, browser, api):
    policy = {"letter_days": 5, "findings_days": 40, "letter": "About {reference}, for {to_whom}"}
    browser(cast.admin).post("/rules/candour/", policy)
    letter = api(cast.officer).get(f"/api/v1{path_of(event, 'letter')}letter/").data["letter"]
    assert letter == f"About {event.reference}, for [the name of whoever was told]"


@pytest.mark.parametrize("template", ["Dear {nmae}", "{reference.__class__}", "{{ today }}"])
def test_a_template_with_an_unknown_blank_changes_nothing(cast, api, template):
    answer = api(cast.admin).patch("/api/v1/candour-policy/", {"letter": template})
    assert "cannot be filled in" in answer.data["letter"][0]
    assert not CandourPolicy.objects.exists()


def test_the_documented_call_records_the_conversation_and_the_new_one_the_rest(cast, event, api):
    manager = api(cast.manager)
    disclosure = manager.get("/api/v1/duties/").data["results"][-1]
    manager.post(f"/api/v1/events/{event.pk}/deadlines/", {"deadline": disclosure["id"], "done_on": today()})
    assert [duty["rule"] for duty in manager.get("/api/v1/duties/").data["results"]] == ["Tell the board"]
    manager.post(f"/api/v1{path_of(event, 'letter')}", {"outcome": "unreachable", "note": "No address"})
    assert [stage["stage"] for stage in manager.get("/api/v1/candour/").data["results"]] == ["findings"]
    stages = manager.get(f"/api/v1/events/{event.pk}/candour/").data
    assert [stage["outcome"] for stage in stages] == ["done", "unreachable", ""]


def test_the_download_has_each_stage_that_its_reader_may_see(cast, event, browser):
    def downloaded(user):
        text = browser(user).get("/inbox/duties/candour/").content.decode("utf-8-sig")
        return [(row["event"], row["outcome"], row["to_whom"]) for row in csv.DictReader(io.StringIO(text))]

    told(cast.manager, event.candour_stages.get(kind="conversation"))
    assert downloaded(cast.manager) == [
        (event.reference, "Done", "her son"),
        (event.reference, "Owed", ""),
        (event.reference, "Owed", ""),
    ]
    assert downloaded(cast.south_officer) == []


def test_a_letter_with_a_gap_cannot_be_recorded_as_sent(cast, event, api):
    path = f"/api/v1{path_of(event, 'letter')}"
    officer = api(cast.officer)
    sent = {"outcome": "done", "done_on": str(today()), "by_whom": "Dr Ito", "to_whom": "her son"}
    officer.put(f"{path}letter/", {"letter": "We are sorry. [Say what happened.]"}, format="json")
    assert "still has a gap" in officer.post(path, sent, format="json").text
    assert event.candour_stages.get(kind="letter").is_owed
    officer.put(f"{path}letter/", {"letter": "We are sorry that she fell."}, format="json")
    assert officer.post(path, sent, format="json").json()["outcome"] == "done"
