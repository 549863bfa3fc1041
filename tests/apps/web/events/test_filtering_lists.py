"""A list's filter goes with it to the search, the charts and the downloads, and always says itself."""

import csv
import io
from datetime import date, timedelta
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup

from pse_reporting.accounts.models import today
from pse_reporting.events.models import Event
from pse_reporting.web.events.views import EVENTS_A_PAGE
from tests.apps.helpers import planned
from tests.apps.privacy.old_events import close_long_ago

LONG_AGO = date(2019, 3, 5)


def page_at(client, address):
    return BeautifulSoup(client.get(address, follow=True).text, "html.parser")


def count_on(page):
    return int(page.select_one("#count").text.split()[0])


def link(page, words):
    return urljoin("/events/", page.find("a", string=words)["href"])


def searched(client, page, words):
    """Sends the filter form as a browser would, with these words in its search box."""
    fields = [("q", words)]
    for field in page.select("form.filters input[type=hidden], form.filters input[checked]"):
        fields.append((field["name"], field.get("value", "on")))
    return BeautifulSoup(client.get("/events/", fields).text, "html.parser")


@pytest.fixture(params=["retention", "set aside", "should prevent"])
def own_list(request, cast, file, term, browser):
    """The address of a list of two events, of which one is years old. Other events have the same words."""
    old = file("ST13", narrative="Slipped at night", occurred_on=LONG_AGO)
    file("ST13", narrative="Slipped by day")
    if request.param == "retention":
        close_long_ago()
        Event.objects.filter(pk=old.pk).update(set_aside="A test")
        browser(cast.admin).post("/retention/", {"years": "1"})
        query = "expiring=1"
    elif request.param == "set aside":
        Event.objects.update(set_aside="A test")
        query = "uncounted=1"
    else:
        query = f"prevented_by={planned(cast, old, term).pk}"
    for _ in range(3):
        file("ST02", narrative="Slipped up with a dose")
    return f"/events/?{query}"


def test_search_keeps_the_lists_own_filter(own_list, cast, browser):
    officer = browser(cast.officer)
    assert count_on(searched(officer, page_at(officer, own_list), "slipped")) == 2


def test_question_typed_into_a_list_of_its_own_does_not_leave_it(cast, browser):
    page = page_at(browser(cast.officer), "/events/?uncounted=1&q=How+many+falls")
    assert page.select_one(".selection").text == "Linked and set-aside reports matching “How many falls”."


def test_clearing_the_form_keeps_the_lists_own_filter(own_list, cast, browser):
    officer = browser(cast.officer)
    narrowed = page_at(officer, f"{own_list}&harm=death")
    assert count_on(page_at(officer, link(narrowed, "Clear"))) == 2


@pytest.mark.parametrize("words", ["Chart these", "For outside use"])
def test_link_keeps_the_lists_own_filter(own_list, cast, browser, words):
    officer = browser(cast.officer)
    assert count_on(page_at(officer, link(page_at(officer, own_list), words))) == 2


def test_download_keeps_the_lists_own_filter(own_list, cast, browser):
    officer = browser(cast.officer)
    download = officer.text(link(page_at(officer, own_list), "Download as CSV"))
    assert len(list(csv.DictReader(io.StringIO(download)))) == 2


def test_file_for_outside_use_has_the_set_aside_report_that_was_read(cast, file, browser):
    event = file(narrative="Only a drill")
    Event.objects.update(set_aside="A test")
    download = browser(cast.officer).post("/events/export/outside/?uncounted=1", {"event": event.pk})
    assert "Only a drill" in download.text


def test_chart_of_the_usual_period_offers_the_earlier_events(cast, file, browser):
    file(occurred_on=LONG_AGO)
    file()
    officer = browser(cast.officer)
    usual = page_at(officer, "/trends/")
    assert count_on(usual) == 1
    earlier = usual.find("a", string="Include the earlier events")["href"]
    assert count_on(page_at(officer, f"/trends/{earlier}")) == 2


def test_late_report_of_severe_harm_leads_the_first_page(cast, file, browser):
    file(narrative="Found in a review of notes", harm="severe", occurred_on=today() - timedelta(days=280))
    for _ in range(EVENTS_A_PAGE):
        file(occurred_on=today())
    first = page_at(browser(cast.officer), "/events/").select_one("#events tr").text
    assert "Found in a review of notes" in first
    assert f"Reported {today().day} {today():%b %Y}" in first


def test_list_can_be_ordered_by_when_events_happened(cast, file, browser):
    file(narrative="The later one", occurred_on=today())
    file(occurred_on=LONG_AGO)
    officer = browser(cast.officer)
    reordered = page_at(officer, "/events/?order=happened")
    assert "The later one" in reordered.select_one("#events tr").text


def test_api_orders_by_when_events_happened_unless_told(cast, file, api):
    recent = file(occurred_on=today())
    late = file(occurred_on=LONG_AGO)
    client = api(cast.officer)
    assert client.get("/api/v1/events/").json()["results"][0]["id"] == recent.pk
    assert client.get("/api/v1/events/?order=reported").json()["results"][0]["id"] == late.pk


@pytest.mark.parametrize(
    "path", ["/events/", "/inbox/", "/trends/", "/compare/", "/events/export/", "/events/export/outside/"]
)
def test_from_after_to_is_an_error_and_gives_no_count(cast, browser, path):
    page = page_at(browser(cast.officer), f"{path}?since=2025-06-01&until=2025-01-01")
    assert "The first day must not be after the last." in page.select_one(".error-summary").text
    assert page.select_one("#count") is None


@pytest.mark.parametrize("call", ["events", "trends", "explanation"])
@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("since=2025-06-01&until=2025-01-01", "since"),
        ("not_harm=bad", "not_harm"),
        ("dated_by=closed", "dated_by"),
        ("any_terms=x", "any_terms"),
        (f"not_terms={10**30}", "not_terms"),
        (f"unit={10**30}", "unit"),
        (f"prevented_by={10**30}", "prevented_by"),
    ],
)
def test_api_refuses_a_bad_filter_by_field(cast, api, call, query, field):
    response = api(cast.officer).get(f"/api/v1/{call}/?{query}")
    assert response.status_code == 400
    assert field in response.json()


def test_saved_address_with_blank_fields_means_any(cast, file, browser):
    file()
    assert count_on(page_at(browser(cast.officer), "/events/?q=&unit=&harm=&kind=&status=&since=")) == 1


def test_list_of_an_action_that_the_reader_may_not_open_is_not_found(cast, file, term, browser):
    corrective_action = planned(cast, file("ST13"), term)
    assert browser(cast.south_officer).get(f"/events/?prevented_by={corrective_action.pk}").status_code == 404


def test_compare_names_both_groups(cast, units, browser):
    address = f"/compare/?unit={units.alder.pk}&other-unit={units.birch.pk}&other-not_kind=near_miss"
    groups = page_at(browser(cast.officer), address).select_one("#groups").text
    assert "Events found in Alder." in groups
    assert "Events found in Birch, that are not near misses." in groups


def test_explanation_names_both_groups(cast, api):
    explanation = api(cast.officer).get("/api/v1/explanation/?harm=death").json()
    assert explanation["selection"] == "Events with death."
    assert explanation["other_selection"] == "All events."


def test_download_is_named_for_its_filter(cast, browser):
    download = browser(cast.officer).get("/events/export/?harm=severe&harm=death")
    assert "events-with-severe-harm-or-death.csv" in download.headers["Content-Disposition"]
