import json

import numpy as np
import pytest

from similarity.reliability import fullest_panel, intraclass_correlations, well_agreed
from tests.support import reference_data


def test_it_gives_the_values_in_the_worked_example_of_shrout_and_fleiss():
    example = json.loads(reference_data("terms/shrout_fleiss_1979.json").read_text())
    found = intraclass_correlations(np.array(example["ratings_targets_by_judges"], float))
    published = {form.replace("4", "k"): value for form, value in example["published"].items()}
    assert found == pytest.approx(published, abs=0.005)
    assert list(found.values()) == pytest.approx(list(example["pingouin_0_7"].values()))


def test_a_generous_rater_is_consistent_but_does_not_agree():
    found = intraclass_correlations(np.array([[1.0, 4], [2, 5], [3, 6]]))
    assert found["ICC(3,1)"] == pytest.approx(1)
    assert found["ICC(2,1)"] < 0.5


@pytest.mark.parametrize("ratings", [[], [[1, 2]], [[1], [2]], [[0.1] * 3] * 7, [[1, 2], [3, np.nan]]])
def test_too_little_to_go_on_gives_no_agreement(ratings):
    assert set(intraclass_correlations(np.array(ratings, float)).values()) == {None}
    assert not well_agreed(np.array(ratings, float)).any()


@pytest.fixture
def ever_more_disputed():
    """Four raters' ratings of 60 targets."""
    random = np.random.default_rng(0)
    true_values = random.normal(size=(60, 1))
    errors = random.normal(size=(60, 4)) * np.linspace(0.1, 2, 60)[:, None]
    return true_values + errors


def test_only_as_many_disputed_pairs_are_dropped_as_need_be(ever_more_disputed):
    ratings = ever_more_disputed
    kept = well_agreed(ratings)
    spread = ratings.std(axis=1)
    assert intraclass_correlations(ratings[kept])["ICC(2,1)"] >= 0.7
    assert spread[kept].max() < spread[~kept].min()
    assert intraclass_correlations(ratings[spread <= spread[~kept].min()])["ICC(2,1)"] < 0.7


def test_every_pair_is_kept_if_any_agreement_will_do(ever_more_disputed):
    assert well_agreed(ever_more_disputed, least=0).all()


def test_no_pair_is_kept_if_the_agreement_is_never_reached(ever_more_disputed):
    assert not well_agreed(ever_more_disputed, least=1).any()


@pytest.mark.parametrize(
    ("answered", "panel"),
    [
        (["111111", "111111", "111111"], [True, True, True]),
        (["111111", "111110", "011111"], [True, True, True]),
        (["111111", "110000", "111111"], [True, False, True]),
        (["100000", "111111", "000001", "111111"], [False, True, False, True]),
        (["111111", "110000"], [True, True]),
        (["111000", "000111"], [False, False]),
    ],
)
def test_the_fullest_panel_keeps_the_most_ratings(answered, panel):
    is_rated = np.array([list(row) for row in answered]).T == "1"
    assert fullest_panel(np.where(is_rated, 1.0, np.nan)).tolist() == panel
