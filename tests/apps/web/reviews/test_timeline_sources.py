"""A review's timeline says when each step was, and which event it is from."""

import pytest

from pse_reporting.reviews.investigations.proposing_steps import draft_timelines
from pse_reporting.reviews.investigations.reviewing import start_review, update_review
from pse_reporting.reviews.investigations.timeline import accept_steps, paste_note
from pse_reporting.reviews.models import DraftStep


@pytest.fixture
def events(file):
    return [file(narrative="She fell at 03:00."), file(narrative="He slipped at 04:00.")]


@pytest.fixture
def review(cast, events):
    review = start_review(user=cast.officer, title="Two falls", kind="huddle", events=events)
    paste_note(user=cast.officer, review=review, text="The wound was closed.")
    draft_timelines()
    return review


@pytest.fixture
def accepted(cast, review):
    accept_steps(user=cast.officer, review=review, ids=[step.pk for step in DraftStep.objects.all()])


def test_a_proposed_step_shows_its_year(cast, events, review, browser):
    assert f"{events[0].day.year} 03:00" in browser(cast.officer).text(f"/reviews/{review.pk}/draft/")


def test_an_accepted_step_shows_its_year_and_where_it_is_from(cast, events, review, accepted, browser):
    page = browser(cast.officer).text(f"/reviews/{review.pk}/")
    assert f"{events[0].day.year} 03:00" in page
    for event in events:
        assert f'from <a href="/events/{event.pk}/">{event.reference}</a>' in page
    assert "from a pasted note" in page


def test_the_api_gives_each_entrys_event(cast, events, review, accepted, api):
    review.timeline.create(text="Typed by hand")
    timeline = api(cast.officer).get(f"/api/v1/reviews/{review.pk}/").json()["timeline"]
    assert [entry["event"] for entry in timeline] == [events[0].pk, events[1].pk, None, None]


def test_a_step_stays_but_no_longer_names_an_event_that_has_left(cast, events, review, accepted, browser):
    update_review(user=cast.officer, review=review, changes={"events": events[:1]}, version=None)
    page = browser(cast.officer).text(f"/reviews/{review.pk}/")
    assert "He slipped" in page
    assert f'from <a href="/events/{events[1].pk}/">' not in page


def test_no_step_takes_a_time_for_its_subject(cast, file):
    event = file(narrative="At 14:00 and 15:00 was asleep and did not wake.")
    start_review(user=cast.officer, title="Drowsy", kind="huddle", events=[event])
    draft_timelines()
    assert DraftStep.objects.last().text == "did not wake"
