"""The pages say truly what changed the weights."""

import pytest
from bs4 import BeautifulSoup

from pse_reporting.accounts.models import today
from pse_reporting.matching.feedback.weights import reset_weights, roll_back_weights, starting_weights
from pse_reporting.matching.feedback.weights_status import weights_status
from pse_reporting.matching.models import WeightSet


@pytest.fixture
def officer(browser, cast):
    return browser(cast.officer)


@pytest.fixture
def learned(units):
    return WeightSet.objects.create(day=today(), cause="learned", weights={"Narrative": 5}, moved=True)


def test_frozen_weights_are_not_said_to_have_moved_with_the_votes(officer, cast, learned):
    reset_weights(officer=cast.officer)
    roll_back_weights(officer=cast.officer, to=learned)
    assert "The weights are frozen." in officer.text("/weights/status/", seen=learned.pk)


def test_a_reset_is_not_put_down_to_the_votes(officer, cast, learned):
    reset_weights(officer=cast.officer)
    assert "A safety officer has just changed" in officer.text("/weights/status/", seen=learned.pk)


def test_the_history_marks_the_weights_in_force_after_a_small_vote(officer, learned):
    WeightSet.objects.create(day=today(), cause="learned", weights={"Narrative": 5.01}, moved=False)
    rows = BeautifulSoup(officer.text("/weights/"), "html.parser").select("#history tbody tr")
    assert [row.select("td")[-1].text.strip() for row in rows] == ["In force", "Roll back"]


def test_the_picture_shows_the_move_since_the_page_was_drawn(term, learned):
    for weight in (4, 3):
        WeightSet.objects.create(day=today(), cause="learned", weights={"Narrative": weight}, moved=True)

    *gains, loss = weights_status(seen_move_id=learned.pk).shifts

    others = sum(starting_weights().values()) - starting_weights()["Narrative"]
    assert loss.percent_before == pytest.approx(100 * 5 / (5 + others))
    assert loss.percent_after == pytest.approx(100 * 3 / (3 + others))
    assert (loss.bar_start, loss.bar_length) == (0, 50)
    assert gains[0].question == "What went wrong?"
    assert gains[0].is_gain
