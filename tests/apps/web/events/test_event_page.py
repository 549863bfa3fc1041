"""An event's page."""

import pytest
from bs4 import BeautifulSoup

from tests.apps.helpers import planned
from tests.apps.pages import press


def test_common_solutions_put_evidence_before_strength(cast, file, term, browser):
    for title, strength, verdict in [
        ("Weak", 1, "too_early"),
        ("Failed", 3, "more"),
        ("Strong", 3, "too_early"),
        ("Held", 1, "fewer"),
    ]:
        planned(cast, file("ST13"), term, title=f"Fix {title}", strength=strength, verdict=verdict)
    page = browser(cast.officer).text(f"/events/{file('ST13').pk}/")
    solutions = page.partition(">Common solutions<")[2]
    places = [solutions.index(f"Fix {title}") for title in ("Held", "Strong", "Weak", "Failed")]
    assert places == sorted(places)


@pytest.mark.parametrize("tab", ["", "handling/", "messages/", "history/"])
def test_a_step_in_the_menu_returns_to_the_tab_that_it_came_from(cast, file, browser, tab):
    officer = browser(cast.officer)
    address = f"/events/{file('ST13').pk}/{tab}"
    page = BeautifulSoup(officer.text(address), "html.parser")
    step = officer.get(page.find("a", string="Change the subject")["href"])

    saved = press(officer, "Save", step, own_subject="A fall at night")

    assert page.select_one(".tabs [aria-current]")["href"] == address
    assert saved.url == address
    assert BeautifulSoup(officer.text(address), "html.parser").h1.text.strip() == "A fall at night"


def test_a_step_that_names_an_unknown_tab_returns_to_the_overview(cast, file, browser):
    officer = browser(cast.officer)
    address = f"/events/{file().pk}/"
    step = officer.get(f"{address}note/?tab=//example.org")
    assert press(officer, "Add the note", step, text="Seen").url == address


def test_a_long_report_is_folded_but_whole(cast, file, browser):
    event = file(narrative="The bed was high. " * 100 + "Then she fell.")
    page = BeautifulSoup(browser(cast.officer).text(f"/events/{event.pk}/"), "html.parser")
    assert "Then she fell." not in page.select_one(".report-opening").text
    assert "Then she fell." in page.select_one(".whole-report").text
