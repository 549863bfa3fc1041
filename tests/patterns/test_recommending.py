import numpy as np
import pytest
from scipy.sparse import csr_array

from patterns.recommending import Embedding, choose


@pytest.fixture(scope="module")
def odds():
    """Each of two kinds of case has its own action. A third action is like the second, and was never used."""
    kinds = np.arange(200) % 2
    cases = csr_array(np.eye(2)[kinds])
    actions = csr_array(np.eye(2)[[0, 1, 1]])
    links = csr_array(np.eye(3)[kinds])
    stored = Embedding.train(cases, actions, links).to_bytes()
    return Embedding.from_bytes(stored).log_odds(csr_array(np.eye(2)), actions)


def test_each_kind_of_case_gets_the_action_that_followed_it(odds):
    assert odds[:, :2].argmax(axis=1).tolist() == [0, 1]


def test_an_unused_action_is_placed_by_its_features(odds):
    assert odds[1, 2] > odds[0, 2] + 1


@pytest.mark.parametrize("conflict", [(1, 0), (0, 1)])
def test_a_conflict_costs_a_close_runner_up_its_place(conflict):
    odds = np.array([3, 2.9, 2.8, 0])
    assert choose(odds, top=2) == [0, 1]
    assert choose(odds, top=2, conflicts=[conflict]) == [0, 2]
