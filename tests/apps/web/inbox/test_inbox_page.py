"""The inbox's steps for many events, and its saved filters."""

import pytest

from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.reviews.duties.rules import add_starter_rules
from pse_reporting.reviews.triage.inbox import inbox_of


def test_a_bulk_step_names_what_it_could_not_do(cast, file, browser):
    mild = file(harm="mild")
    serious = file(harm="severe")
    ticked = {"do": "close", "event": [f"{mild.pk}:0", f"{serious.pk}:0"]}
    page = browser(cast.manager).post("/inbox/", ticked, follow=True).text
    assert f"{serious} is unchanged. Only a safety officer" in page
    assert list(inbox_of(cast.manager)) == [serious]


def test_ticked_events_can_be_assigned(cast, file, browser):
    event = file()
    browser(cast.officer).post(
        "/inbox/", {"do": "assign", "assignee": cast.officer.pk, "event": f"{event.pk}:0"}
    )
    assert list(inbox_of(cast.officer)) == [event]


@pytest.mark.parametrize(
    ("role", "reason", "answer"),
    [
        ("officer", "A test", "Done for 1 of 1"),
        ("officer", "", "Give a reason"),
        ("manager", "A test", "Only a safety officer"),
    ],
)
def test_setting_ticked_events_aside_takes_an_officer_and_a_reason(cast, file, browser, role, reason, answer):
    ticked = {"do": "set-aside", "reason": reason, "event": f"{file().pk}:0"}
    assert answer in browser(getattr(cast, role)).post("/inbox/", ticked, follow=True).text


def test_closing_ticked_events_says_that_a_disclosure_is_still_owed(cast, file, browser):
    add_starter_rules(OPERATOR)
    ticked = {"do": "close", "event": f"{file(harm='moderate').pk}:0"}
    assert "Some still owe a disclosure" in browser(cast.officer).post("/inbox/", ticked, follow=True).text


def test_a_filter_can_be_kept(cast, browser):
    manager = browser(cast.manager)
    manager.post("/inbox/?harm=severe", {"do": "save-filter", "name": "Worst"})
    assert '<a href="?harm=severe">Worst</a>' in manager.text("/inbox/")


def test_a_kept_filter_can_be_forgotten_by_the_api(cast, api):
    manager = api(cast.manager)
    saved = manager.post("/api/v1/filters/", {"name": "All"}).json()
    assert manager.delete(f"/api/v1/filters/{saved['id']}/").status_code == 204
    assert not cast.manager.saved_filters.exists()
