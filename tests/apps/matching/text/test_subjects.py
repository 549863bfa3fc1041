"""An event's subject is made from its terms and text, and can be reworded."""

import pytest
from django.core.exceptions import PermissionDenied, ValidationError

from pse_reporting.events.models import SUBJECT_LENGTH, Event
from pse_reporting.matching.text.subjects import Subjects
from pse_reporting.reviews.triage.subject import reword_subject


def subject_of(event):
    return Subjects().of(Event.objects.get(pk=event.pk))


@pytest.mark.parametrize(
    ("narrative", "expected"),
    [
        ("Found on the floor by the window. No injury.", "Found on the floor by the window"),
        ("Night shift. Insulin was given twice. Glucose 3.1.", "Night shift. Insulin was given twice"),
        ("Given 2.5 mg of morphine for 0.25 mg.", "Given 2.5 mg of morphine for 0.25 mg"),
        ("Mrs Adeyemi slipped in the shower.", "[name] slipped in the shower"),
        (
            "The pump was set to run over one hour instead of ten, which nobody saw until the bag was empty.",
            "The pump was set to run over one hour instead of ten",
        ),
    ],
)
def test_an_untagged_event_is_named_by_its_opening(file, narrative, expected):
    assert subject_of(file(narrative=narrative)) == expected


def test_what_went_wrong_comes_first_and_the_whole_is_short(file, term):
    subject = subject_of(file("ST13", narrative="word " * 100))
    assert subject.startswith(f"{term('ST13').label}: word word")
    assert subject.endswith("word…")
    assert len(subject) <= SUBJECT_LENGTH


def test_a_handler_rewords_it_and_can_go_back(cast, file):
    event = file(narrative="Found on the floor.")
    reword_subject(user=cast.manager, event=event, words=" Third  fall in bay 2 ")
    assert subject_of(event) == "Third fall in bay 2"
    reword_subject(user=cast.manager, event=event, words="")
    assert subject_of(event) == "Found on the floor"


def test_a_long_subject_and_a_stranger_are_refused(cast, file):
    event = file()
    with pytest.raises(ValidationError):
        reword_subject(user=cast.manager, event=event, words="long " * SUBJECT_LENGTH)
    with pytest.raises(PermissionDenied):
        reword_subject(user=cast.south_officer, event=event, words="Mine")


def test_the_api_gives_it_and_takes_it(cast, file, api):
    address = f"/api/v1/events/{file(narrative='Found on the floor.').pk}/"
    client = api(cast.manager)
    assert client.get(address).json()["subject"] == "Found on the floor"
    assert client.put(f"{address}subject/", {"subject": "A fall"}).json()["subject"] == "A fall"
