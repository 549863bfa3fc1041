"""Reading notices in the product."""

import pytest

from pse_reporting.reviews.triage.new_events import route_events


@pytest.fixture
def manager(cast, file, browser):
    """A manager with one unread notice."""
    file()
    route_events()
    return browser(cast.manager)


def test_with_no_mail_server_notices_are_in_the_product(manager):
    assert 'id="unread"' in manager.get("/notices/").text


def test_notices_that_are_marked_as_read_are_no_longer_counted(cast, manager):
    page = manager.post("/notices/", {"up_to": cast.manager.notices.get().pk}, follow=True)
    assert 'id="unread"' not in page.text
