import numpy as np
import pytest

from similarity import agreement


@pytest.fixture
def scores():
    """The last 100 of 400 cases score zero, and most of the rest score little."""
    scores = np.zeros((400, 2))
    scores[:300] = np.linspace(0.01, 1, 300)[:, None] ** 4
    return scores


def sample(scores):
    return agreement.sample_for_review(scores, np.random.default_rng(0))


def test_twenty_cases_are_sampled_and_five_score_zero(scores):
    chosen = sample(scores)
    assert len(set(chosen)) == 20
    assert (chosen >= 300).sum() == 5


def test_fifteen_are_spread_evenly_over_the_scores(scores):
    chosen = sample(scores)
    assert np.diff(np.sort(scores[chosen[:15], 0])) == pytest.approx(1 / 14, abs=0.02)


def test_when_nothing_scores_only_five_are_sampled():
    assert len(sample(np.zeros((30, 2)))) == 5


def test_no_measure_is_favoured_by_its_place_or_scale():
    scores = np.random.default_rng(1).random((200, 3))
    reordered_and_rescaled = scores[:, ::-1] * [1, 0.1, 1]
    assert sample(scores).tolist() == sample(reordered_and_rescaled).tolist()


@pytest.mark.parametrize(("ratings", "gold"), [([4, 4, 1], 4), ([1, 2, 4], 1), ([2, 3], None), ([], None)])
def test_the_majority_gives_the_gold_standard(ratings, gold):
    assert agreement.majority(ratings) == gold


def test_labels_are_assigned_in_the_experts_distribution():
    assert agreement.agreement_ratio([[0.9, 0.8, 0.7, 0.1]], [[4, 1, 3, 2]]) == 0.5


def test_each_query_is_labelled_by_its_own_scores():
    assert agreement.agreement_ratio([[0.02, 0.01], [0.9, 0.8]], [[3, 1], [4, 2]]) == 1


def test_tied_scores_do_as_well_as_chance_and_no_better():
    gold = [[4, 3, 1, 1, 1, 2]]
    by_chance = agreement.random_ratios(gold, np.random.default_rng(0))
    assert agreement.agreement_ratio([[0] * 6], gold) == pytest.approx(by_chance.mean(), abs=0.01)


def test_the_permutation_test_gives_the_chance_of_a_perfect_labeling():
    by_chance = agreement.random_ratios([[4] * 3 + [1] * 17], np.random.default_rng(0))
    assert agreement.against_chance(1.0, by_chance).permutation_p == pytest.approx(1 / 1140, abs=0.001)


def test_the_t_test_passes_what_the_permutation_test_does_not():
    by_chance = agreement.random_ratios([[4] * 3 + [1] * 17], np.random.default_rng(0))
    one_in_three_found = agreement.against_chance(0.8, by_chance)
    assert one_in_three_found.t_test_p < 1e-10
    assert one_in_three_found.permutation_p == pytest.approx(1 - 680 / 1140, abs=0.02)


def test_raters_agreement_is_fleiss_kappa():
    found = agreement.rater_agreement([[4, 3, 3], [1, 2, 1], [1, 3, 4], [1, 1, 3]])
    assert found.share == pytest.approx(2 / 3)
    assert found.kappa == pytest.approx(1 / 3)


def test_there_is_no_kappa_when_every_rating_is_on_one_side():
    assert agreement.rater_agreement([[4, 3], [3, 3]]).kappa is None


def test_a_lone_rater_agrees_with_nobody():
    assert agreement.rater_agreement([[4], [1]]) is None


def test_there_is_no_t_test_when_chance_never_varies():
    by_chance = agreement.random_ratios([[4, 4]], np.random.default_rng(0))
    assert agreement.against_chance(1.0, by_chance).t is None
