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


def test_opening_a_notice_marks_it_as_read(cast, manager):
    notice = cast.manager.notices.get()
    assert manager.get(f"/notices/{notice.pk}/")["Location"] == notice.path
    assert cast.manager.notices.get().read


def test_a_notice_names_its_event_only_while_its_reader_may_see_it(cast, file, browser):
    event = file(narrative="The hoist sling tore.")
    route_events()
    manager = browser(cast.manager)
    assert "The hoist sling tore" in manager.text("/notices/")
    assert "hoist" not in cast.manager.notices.get().text

    event.excluded.add(cast.manager)
    assert "hoist" not in manager.text("/notices/")
