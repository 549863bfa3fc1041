"""The weights follow the votes, unless an officer steps in."""

import pytest
from django.core.exceptions import PermissionDenied

from pse_reporting.matching.feedback import weights
from pse_reporting.matching.feedback.weights_chart import axis_lines
from pse_reporting.matching.feedback.weights_status import weights_status
from pse_reporting.matching.models import Vote, WeightSet
from pse_reporting.scheduler.sweeping import sweep
from tests.apps.matching.helpers import factor_share, ranked, teach_the_weights, vote


@pytest.fixture
def taught(cast, file):
    teach_the_weights(cast, file)


def default_share():
    defaults = weights.starting_weights()
    return defaults["Contributing factors"] / sum(defaults.values())


def test_the_weights_follow_the_votes_and_change_other_lists(cast, taught, file):
    assert factor_share() > 2 * default_share()
    query = file("ST19", "CF12")
    same_factor = file("ST19", "CF12", unit=None)
    same_ward = file("ST19", "CF07")
    assert ranked(cast.officer, query) == [same_factor, same_ward]
    assert ranked(cast.officer, query, terms_only=True) == [same_ward, same_factor]


def test_frozen_weights_keep_votes_and_follow_them_once_resumed(cast, taught):
    learned_share = factor_share()
    weights.freeze_weights(officer=cast.officer)
    for stored in Vote.objects.all():
        vote(stored.voter, stored.event, stored.match, None)
    sweep()
    assert factor_share() == learned_share

    weights.resume_learning(officer=cast.officer)
    sweep()
    assert factor_share() == pytest.approx(default_share())


def test_a_reset_holds_and_a_roll_back_undoes_it(cast, taught):
    learned = weights.current_weights()
    learned_share = factor_share()
    weights.reset_weights(officer=cast.officer)
    sweep()
    assert factor_share() == pytest.approx(default_share())

    weights.roll_back_weights(officer=cast.officer, to=learned)
    sweep()
    assert factor_share() == learned_share
    assert weights.current_weights().frozen


def test_a_reset_leaves_frozen_weights_frozen(cast):
    weights.freeze_weights(officer=cast.officer)
    weights.reset_weights(officer=cast.officer)
    assert weights.current_weights().frozen


def test_only_an_officer_controls_the_weights(cast):
    with pytest.raises(PermissionDenied):
        weights.reset_weights(officer=cast.manager)


def test_the_status_tells_of_an_officers_change_only_a_page_that_has_not_seen_it(cast):
    weights.roll_back_weights(officer=cast.officer, to=WeightSet(weights={"Narrative": 5}))
    weights.resume_learning(officer=cast.officer)

    unseen = weights_status(seen_move_id=0)
    seen = weights_status(seen_move_id=unseen.last_move_id)

    assert unseen.sentence == "A safety officer has just changed what counts in a match"
    assert seen.sentence.startswith("How a safety officer changed")


def test_an_axis_line_runs_from_the_default_share_to_the_share_in_force(term):
    lines = axis_lines(WeightSet(weights={"Narrative": 5}))
    narrative = lines[-1]
    assert narrative.axis == "Narrative"
    other_axes = sum(weights.starting_weights().values()) - weights.starting_weights()["Narrative"]
    assert narrative.percent_now == pytest.approx(100 * 5 / (5 + other_axes))
    assert narrative.points == f"0.0,{narrative.y_of_default_share} 200.0,2.0"
