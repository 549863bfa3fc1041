"""Research is off until an administrator turns it on, or a study exists."""

from django.urls import reverse

from pse_reporting.accounts.models import today
from pse_reporting.studies.models import Study

PAGES = ["/research/", "/research/new/", "/research/term-pairs/"]
LINK = 'href="/research/"'


def statuses(officer):
    return {officer.get(address).status_code for address in PAGES}


def test_it_is_off_until_an_administrator_turns_it_on(cast, browser):
    officer = browser(cast.officer)
    assert statuses(officer) == {404}
    assert "Research is off" in officer.post("/research/term-pairs/", {"title": "Pairs"}).text
    assert LINK not in officer.text("/clusters/")

    answers = {"time_zone": "UTC", "idle_minutes": 15, "offers_research": "on"}
    browser(cast.admin).post(reverse("settings"), answers)
    assert statuses(officer) == {200}
    assert LINK in officer.text("/clusters/")


def test_a_study_from_before_the_setting_keeps_it_on(cast, browser):
    Study.objects.create(title="Falls", owner=cast.officer, methods=["vs"], opened_on=today())
    assert statuses(browser(cast.officer)) == {200}
