"""A repeat that nobody has tagged is offered as a recurrence, and counts once its tags are confirmed."""

import pytest

from pse_reporting.events.models import Event
from pse_reporting.events.tagging import retag_event
from pse_reporting.matching.text.event_readings import finish_readings
from pse_reporting.reviews.corrective_actions.recurrences import (
    Recurrences,
    recurrences,
    times_recurred,
)
from tests.apps.helpers import planned
from tests.apps.reviews.steps import ago

A_FALL = "Patient fell out of bed and was found on the floor"


@pytest.fixture
def against_falls(with_model, cast, file, term):
    return planned(cast, file("ST13", occurred_on=ago(50)), term, done_on=ago(10), evidence="Photos")


@pytest.fixture
def read(file):
    def file_and_read(*codes, **fields):
        event = file(*codes, **fields)
        finish_readings()
        return Event.objects.get(pk=event.pk)

    return file_and_read


def test_an_untagged_repeat_is_offered_on_its_page_and_in_the_inbox(against_falls, read, cast, browser):
    event = read(narrative=A_FALL)
    assert "Perhaps a recurrence" in browser(cast.officer).text(f"/events/{event.pk}/")
    assert "Perhaps a recurrence" in browser(cast.manager).text("/inbox/")


def test_it_counts_only_once_its_tag_is_confirmed(against_falls, read, cast, term):
    event = read(narrative=A_FALL)
    assert times_recurred(against_falls, cast.nurse) == 0

    retag_event(user=cast.officer, event=event, add=[term("ST13")])

    tagged = Event.objects.get(pk=event.pk)
    assert recurrences(cast.officer, [tagged]) == {event.pk: Recurrences([against_falls.pk], possible=[])}


def test_another_failure_an_earlier_fall_and_one_tagged_otherwise_are_not_offered(against_falls, read, cast):
    events = [
        read(narrative="Evening insulin was not given"),
        read(narrative=A_FALL, occurred_on=ago(20)),
        read("ST19", narrative=A_FALL),
    ]
    assert recurrences(cast.officer, events) == {event.pk: Recurrences([], []) for event in events}


def test_the_api_lists_it_apart_from_a_recurrence(against_falls, read, cast, api):
    work = api(cast.officer).get(f"/api/v1/events/{read(narrative=A_FALL).pk}/work/").json()
    assert work["recurs_despite"] == []
    assert work["may_recur_despite"] == [against_falls.pk]
