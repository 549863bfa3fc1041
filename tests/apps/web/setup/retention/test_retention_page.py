"""Setting the retention rules, and calling them off."""

import pytest

from tests.apps.privacy.old_events import close_long_ago


@pytest.fixture
def due_in_a_week(cast, file, browser):
    file()
    close_long_ago()
    browser(cast.admin).post("/retention/", {"years": "1"})


def list_that_the_notice_opens(officer, browser):
    address, _, _query = officer.notices.get().path.partition("?")
    return browser(officer).text(address, expiring=1)


def test_officers_see_what_is_due(cast, browser, due_in_a_week):
    assert "1 event<" in list_that_the_notice_opens(cast.officer, browser)


def test_retention_can_be_called_off(cast, browser, due_in_a_week):
    browser(cast.admin).post("/retention/", {"years": ""})
    assert "0 events" in list_that_the_notice_opens(cast.officer, browser)
