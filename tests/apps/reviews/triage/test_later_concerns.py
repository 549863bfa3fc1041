"""A safeguarding concern that comes to light after filing: in an addition, a link or an upgrade."""

from unittest import mock

import pytest

from pse_reporting.events.models import Event, Status
from pse_reporting.jobs.models import Failure, Job
from pse_reporting.matching.models import Reading
from pse_reporting.reviews.triage.duplicates import link_duplicate
from pse_reporting.reviews.triage.earlier_concerns import flag_earlier_concerns
from pse_reporting.reviews.triage.new_events import route_events
from pse_reporting.reviews.triage.replies import add_to_report
from pse_reporting.reviews.triage.suggested_concerns import flag_suggested_concerns

GRIP_MARKS = "Grip marks on both arms, flinches when the son visits."
BANNER = "This may be a safeguarding concern"


@pytest.fixture
def shows_banner(browser):
    return lambda user, event: BANNER in browser(user).text(f"/events/{event.pk}/")


def flagged():
    return set(Event.objects.filter(safeguarding_concern=True))


def as_before_the_upgrade():
    Event.objects.update(safeguarding_concern=False, awaits_officer=False)


def test_an_addition_sets_the_banner(cast, file, shows_banner):
    event = file(harm="none")
    add_to_report(report=event.report, text=GRIP_MARKS)
    assert shows_banner(cast.manager, event)


def test_an_addition_for_officers_shows_the_banner_to_them_alone(cast, file, shows_banner):
    event = file(harm="none")
    add_to_report(report=event.report, text=GRIP_MARKS, for_officers=True)
    flag_earlier_concerns()
    assert shows_banner(cast.officer, event)
    assert not shows_banner(cast.manager, event)


def test_a_second_concern_alerts_again(cast, file):
    event = file(harm="none", narrative=GRIP_MARKS)
    route_events()
    add_to_report(report=event.report, text="She is afraid to go home.")
    assert cast.officer.notices.filter(urgent=True).count() == 2


def test_a_linked_report_brings_its_concern(cast, file, shows_banner):
    event = file(harm="none")
    link_duplicate(officer=cast.officer, duplicate=file(narrative=GRIP_MARKS), original=event)
    assert shows_banner(cast.officer, event)


def test_an_addition_to_a_linked_report_flags_the_counted_event_and_alerts_once(cast, file):
    event = file(harm="none")
    linked = file(harm="none")
    link_duplicate(officer=cast.officer, duplicate=linked, original=event)
    add_to_report(report=linked.report, text=GRIP_MARKS)
    route_events()
    assert flagged() == {event, linked}
    assert cast.officer.notices.filter(urgent=True).count() == 1


def test_an_upgrade_flags_open_events_and_leaves_closed_ones(cast, file):
    still_open = file(harm="none", narrative=GRIP_MARKS)
    added_to = file(harm="none")
    add_to_report(report=added_to.report, text=GRIP_MARKS)
    closed = file(harm="none", narrative=GRIP_MARKS)
    Event.objects.filter(pk=closed.pk).update(status=Status.CLOSED)
    file(harm="none")
    as_before_the_upgrade()

    flag_earlier_concerns()

    assert flagged() == {still_open, added_to}
    assert cast.officer.notices.filter(urgent=True).count() == 2


@pytest.mark.parametrize("job", [flag_earlier_concerns, flag_suggested_concerns])
def test_an_event_that_fails_holds_up_no_other_and_is_tried_again(cast, file, term, job):
    faulty = file(harm="none", narrative=GRIP_MARKS)
    sound = file(harm="none", narrative=GRIP_MARKS)
    for event in (faulty, sound):
        Reading.objects.create(event=event, suggestions=[[term("ST95").pk, 0.9]])
    as_before_the_upgrade()

    def fail_for_one(event):
        if event == faulty:
            raise KeyError

    with mock.patch("pse_reporting.reviews.triage.alerts.tell_of_concern", fail_for_one):
        job()
    assert flagged() == {sound}

    Job.objects.filter(name__endswith=" again").delete()  # as when the next minute has begun
    job()
    assert flagged() == {faulty, sound}
    assert not Failure.objects.exists()
