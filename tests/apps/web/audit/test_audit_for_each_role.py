"""What each role can ask of the audit log."""

import pytest


@pytest.fixture
def event(cast, file):
    return file(user=cast.nurse)


@pytest.fixture
def officer(cast, browser):
    return browser(cast.officer)


@pytest.fixture
def viewed_event(cast, event, browser, api):
    browser(cast.manager).get(f"/events/{event.pk}/")
    api(cast.manager).get(f"/api/v1/events/{event.pk}/")
    return event


@pytest.fixture
def searches(cast, event, browser, api):
    browser(cast.manager).get("/events/?q=Okafor")
    api(cast.manager).post("/api/v1/similar/", {"narrative": "Adeyemi"})


def test_an_officer_sees_who_viewed_an_event(officer, viewed_event):
    assert "2 entries" in officer.text("/audit/", about=viewed_event.reference, did="Viewed", who="manager")


def test_another_sites_officer_sees_nothing_of_the_event(cast, browser, viewed_event):
    assert "0 entries" in browser(cast.south_officer).text("/audit/", about=viewed_event.reference)


def test_an_officer_sees_exports(cast, browser, officer, event):
    browser(cast.manager).get("/events/export/")
    assert "1 entry" in officer.text("/audit/", did="Exported")


def test_an_officer_sees_who_filed_and_an_administrator_does_not(cast, browser, officer, event):
    assert "filed" in officer.text("/audit/", did="Changed")
    assert "filed" not in browser(cast.admin).text("/audit/", did="Changed")


def test_search_words_are_kept_from_those_who_do_not_see_every_event(cast, browser, officer, searches):
    assert "Okafor" not in browser(cast.admin).text("/audit/") + officer.text("/audit/")


def test_an_officer_of_every_site_reads_search_words(cast, officer, searches):
    cast.officer.grants.update(site=None)
    page = officer.text("/audit/", did="Searched")
    assert "Okafor" in page
    assert "Adeyemi" in page
