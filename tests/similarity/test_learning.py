import numpy as np
import pytest

from similarity.learning import Judgement, check_on_held_out, learn_weights

AXES = {"a": 1.0, "b": 1.0, "c": 1.0}


def votes(voter, count, cares_about):
    voters_own_seed = sum(map(ord, str(voter)))
    random = np.random.default_rng([0, voters_own_seed])
    rows = [dict(zip(AXES, random.random(3), strict=True)) for _ in range(count)]
    return [Judgement(voter, scores, bool(scores[cares_about] > 0.5)) for scores in rows]


def team(count, cares_about, size=4):
    judgements = []
    for voter in range(size):
        judgements += votes(voter, count, cares_about)
    return judgements


def spread(weights):
    return max(weights.values()) / min(weights.values())


def test_weights_start_at_their_defaults():
    assert learn_weights({"a": 1, "b": 0.2}, []) == {"a": 1, "b": 0.2}


def test_one_person_moves_the_weights_only_so_far_from_unequal_defaults():
    weights = learn_weights({"a": 1, "b": 0.1, "c": 1}, votes("one", 500, "b"))
    assert 0.1 < weights["b"] / weights["a"] <= 0.2001


def test_weights_follow_what_voters_care_about():
    weights = learn_weights(AXES, team(40, "b"))
    assert weights["b"] > 4 * max(weights["a"], weights["c"])


def test_weights_stay_positive():
    weights = learn_weights(AXES, team(40, "b"))
    assert min(weights.values()) > 0


def test_an_axis_that_no_vote_compared_keeps_the_usual_weight():
    assert learn_weights(AXES | {"new": 0.2}, team(40, "b"))["new"] == 0.2


def test_one_person_alone_moves_the_weights_but_only_so_far():
    assert 1.05 < spread(learn_weights(AXES, votes("one", 5000, "a"))) <= 2.001


def test_a_flood_of_unsigned_votes_moves_them_less_still():
    assert spread(learn_weights(AXES, votes(None, 5000, "a"))) <= 1.42


@pytest.mark.parametrize("flooder", ["one", None])
def test_a_flood_does_not_outvote_a_few_colleagues(flooder):
    weights = learn_weights(AXES, team(15, "b", size=3) + votes(flooder, 3000, "a"))
    assert weights["b"] > 1.4 * weights["a"]


def test_votes_cast_at_random_leave_the_weights_near_their_defaults():
    coin = np.random.default_rng(1)
    noise = [Judgement(vote.voter, vote.scores, bool(coin.random() < 0.5)) for vote in team(50, "b")]
    assert spread(learn_weights(AXES, noise)) < 1.2


def test_held_out_votes_show_a_real_gain():
    held_out = check_on_held_out(AXES, team(40, "b"))
    assert held_out.learned > 0.95
    assert held_out.default < 0.9


def test_held_out_votes_show_no_gain_from_noise():
    coin = np.random.default_rng(1)
    noise = [Judgement(vote.voter, vote.scores, bool(coin.random() < 0.5)) for vote in team(100, "b")]
    assert check_on_held_out(AXES, noise).learned < 0.57


def test_too_few_votes_give_no_verdict():
    assert check_on_held_out(AXES, team(3, "b")) is None
