"""What the administration pages show of where someone is, and of what is left to do."""

import pytest
from bs4 import BeautifulSoup


@pytest.fixture
def page_at(cast, browser):
    client = browser(cast.admin)
    return lambda path: BeautifulSoup(client.get(path).content, "html.parser")


def test_a_form_leads_back_to_the_page_that_it_lies_under(page_at):
    ways_back = {
        "/people/new/": ["/people/"],
        "/setup/address/": ["/setup/"],
        "/routes/teams/new/": ["/routes/"],
        "/terms/releases/load/": ["/terms/releases/"],
        "/retention/": [],
    }
    found = {path: [link["href"] for link in page_at(path).select(".page-above a")] for path in ways_back}
    assert found == ways_back


def test_the_checklists_progress_counts_the_steps_that_are_done(page_at):
    page = page_at("/setup/")
    badges = [badge.text.strip() for badge in page.select("#checklist .badge")]
    assert set(badges) == {"Done", "To do"}
    assert (page.progress["value"], page.progress["max"]) == (str(badges.count("Done")), "4")


def test_a_panel_is_shut_until_its_form_is_refused(cast, units, browser, page_at):
    assert page_at("/units/").select_one("details[open]") is None

    refused = browser(cast.admin).post("/units/", {"site": "Harbour"})
    panel = BeautifulSoup(refused.content, "html.parser").select_one("details[open]")
    assert "Either type the units or choose a file." in panel.text
