"""A safeguarding concern goes with the report that raised it."""

import pytest

from pse_reporting.events.models import Event
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.replies import add_to_report

GRIP_MARKS = "Grip marks on both arms, flinches when the son visits."


@pytest.fixture
def link(cast):
    def link(duplicate, original):
        duplicate.refresh_from_db()
        link_duplicate(officer=cast.officer, duplicate=duplicate, original=original, confirmed=True)

    return link


@pytest.fixture
def concerning(file):
    def concerning():
        event = file(harm="none")
        add_to_report(report=event.report, text=GRIP_MARKS)
        event.refresh_from_db()
        return event

    return concerning


def flagged():
    return set(Event.objects.filter(safeguarding_concern=True))


def test_unlinking_takes_the_banner_away(cast, file, concerning, link, browser):
    original = file(harm="none")
    duplicate = concerning()
    link(duplicate, original)
    link(duplicate, None)
    assert flagged() == {duplicate}
    assert "may be a safeguarding concern" not in browser(cast.officer).text(f"/events/{original.pk}/")


def test_the_events_own_concern_stays(concerning, link):
    original = concerning()
    duplicate = concerning()
    link(duplicate, original)
    link(duplicate, None)
    assert flagged() == {original, duplicate}


def test_a_concern_from_its_own_tag_stays(file, concerning, link):
    original = file("ST95")
    duplicate = concerning()
    link(duplicate, original)
    link(duplicate, None)
    assert original in flagged()


def test_another_linked_reports_concern_stays(file, concerning, link):
    original = file(harm="none")
    duplicate = concerning()
    link(duplicate, original)
    link(concerning(), original)
    link(duplicate, None)
    assert original in flagged()


def test_a_concern_that_only_the_counted_event_showed_goes_with_its_report(file, concerning, link):
    original = file(harm="none")
    duplicate = concerning()
    link(duplicate, original)
    Event.objects.filter(pk=duplicate.pk).update(safeguarding_concern=False)
    link(duplicate, None)
    assert flagged() == {duplicate}
