import numpy as np
import pytest

from similarity import agreement


def test_fifteen_are_spread_over_the_scores_and_five_are_zero():
    scores = np.zeros((400, 2))
    scores[:300] = np.linspace(0.01, 1, 300)[:, None] ** 4
    chosen = agreement.sample_for_review(scores, np.random.default_rng(0))
    assert (len(set(chosen)), (chosen >= 300).sum()) == (20, 5)
    assert np.diff(np.sort(scores[chosen[:15], 0])) == pytest.approx(1 / 14, abs=0.02)


def test_no_measure_is_favoured_by_its_place_or_scale():
    scores = np.random.default_rng(1).random((200, 3))
    first, second = (
        agreement.sample_for_review(each, np.random.default_rng(0))
        for each in (scores, scores[:, ::-1] * [1, 0.1, 1])
    )
    assert first.tolist() == second.tolist()


@pytest.mark.parametrize(("ratings", "gold"), [([4, 4, 1], 4), ([1, 2, 4], 1), ([2, 3], None), ([], None)])
def test_the_majority_gives_the_gold_standard(ratings, gold):
    assert agreement.majority(ratings) == gold


def test_labels_are_assigned_in_the_experts_distribution():
    assert agreement.agreement_ratio([[0.9, 0.8, 0.7, 0.1]], [[4, 1, 3, 2]]) == 0.5
    assert agreement.agreement_ratio([[0.02, 0.01], [0.9, 0.8]], [[3, 1], [4, 2]]) == 1


def test_tied_scores_do_as_well_as_chance_and_no_better():
    gold = [[4, 3, 1, 1, 1, 2]]
    by_chance = agreement.random_ratios(gold, np.random.default_rng(0))
    assert agreement.agreement_ratio([[0] * 6], gold) == pytest.approx(by_chance.mean(), abs=0.01)


def test_the_t_test_passes_what_the_permutation_test_does_not():
    by_chance = agreement.random_ratios([[4] * 3 + [1] * 17], np.random.default_rng(0))
    assert agreement.against_chance(1.0, by_chance).permutation_p == pytest.approx(1 / 1140, abs=0.001)
    one_in_three_found = agreement.against_chance(0.8, by_chance)
    assert one_in_three_found.t_test_p < 1e-10
    assert one_in_three_found.permutation_p == pytest.approx(1 - 680 / 1140, abs=0.02)


def test_raters_agreement_is_fleiss_kappa():
    found = agreement.rater_agreement([[4, 3, 3], [1, 2, 1], [1, 3, 4], [1, 1, 3]])
    assert (found.share, found.kappa) == pytest.approx((2 / 3, 1 / 3))
