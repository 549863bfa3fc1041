from datetime import timedelta

import pytest

from pse_reporting.accounts.models import today
from pse_reporting.insights.recommender.recommendations import recommend, recommend_for_review
from pse_reporting.insights.recommender.training import update_recommender
from pse_reporting.reviews.models import Action
from tests.apps.helpers import planned


@pytest.fixture
def old_falls(cast, file, term):
    """Posters followed the first fall, and were done. Low beds followed the second, after the training."""
    falls = [file("ST13", occurred_on=today() - timedelta(days=400)) for _ in range(2)]
    done_on = today() - timedelta(days=300)
    planned(cast, falls[0], term, title="Posters", done_on=done_on, verdict="no_clear_change")
    update_recommender()
    planned(cast, falls[1], term, title="Low beds", strength=Action.Strength.STRONGER)
    return falls


def test_a_corrective_action_after_which_the_event_came_back_sinks(old_falls, cast, file, term):
    file("ST13")
    recommendations = recommend(cast.officer, {term("ST13").pk: 1}, old_falls)
    corrective_actions = [each for each in recommendations if each.kind == "action"]
    assert [(each.title, each.came_back, each.events) for each in corrective_actions] == [
        ("Low beds", 0, old_falls[1:]),
        ("Posters", 1, old_falls[:1]),
    ]


def test_another_sites_officer_gets_only_general_advice(old_falls, cast, term):
    recommendations = recommend(cast.south_officer, {term("ST13").pk: 1}, [])
    assert {each.kind for each in recommendations} == {"advice"}


def test_a_lesson_offers_what_helped(cast, file, term, publish):
    fall = file("ST13")
    publish("ST13", events=[fall], title="Low beds")
    update_recommender()
    recommendations = recommend(cast.officer, {term("ST13").pk: 1}, [fall])
    assert [each.to_do for each in recommendations if each.kind == "lesson"] == ["Low beds helped."]


def test_a_review_is_not_offered_what_it_has_planned(old_falls, cast, file, term):
    review = planned(cast, file("ST13"), term, title="Low beds").review
    titles = [each.title for each in recommend_for_review(cast.officer, review)]
    assert "Posters" in titles
    assert "Low beds" not in titles
