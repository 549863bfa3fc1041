"""The pages say truly what changed the weights."""

import pytest
from bs4 import BeautifulSoup

from pse_reporting.accounts.models import today
from pse_reporting.matching.feedback.weights import reset_weights, roll_back_weights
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
    rows = BeautifulSoup(officer.text("/weights/"), "html.parser").select(
        "[aria-labelledby=history] tbody tr"
    )
    assert [row.select("td")[-1].text.strip() for row in rows] == ["In force", "Roll back"]
