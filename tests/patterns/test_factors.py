import numpy as np
import pytest
from scipy.sparse import csr_array

from patterns.factors import MODELS, NoisyOr
from patterns.robustness import OTHER_SOURCES, check_edges

SIZE = 6_000


def draw(chances, seed):
    return np.random.default_rng(seed).random(SIZE) < chances


def matrix(*columns):
    return csr_array(np.stack(columns, axis=1))


def test_noisy_or_recovers_the_chances_and_the_leak():
    one, other = draw(0.3, 1), draw(0.3, 2)
    target = draw(1 - 0.9 * np.where(one, 0.4, 1), 3)
    assert NoisyOr(matrix(one, other), matrix(target)).fit().ravel() == pytest.approx([0.6, 0, 0.1], abs=0.03)
    for model in MODELS.values():
        first, second = model(matrix(one, other), matrix(target)).ravel()
        assert first > 5 * abs(second)


def test_an_edge_that_a_unit_or_another_source_explains_is_flawed():
    unit, real = draw(0.2, 1), draw(0.3, 2)
    local, shadow = draw(np.where(unit, 0.7, 0.05), 3), draw(np.where(real, 0.7, 0.05), 4)
    targets = matrix(draw(np.where(unit, 0.6, 0.05), 5), draw(np.where(real, 0.5, 0.05), 6))
    edges = {
        (e.source, e.target): e
        for e in check_edges(matrix(real, local, shadow), targets, {"unit": unit.astype(int)})
    }
    assert [pair for pair, edge in edges.items() if not edge.flaw] == [(0, 1)]
    assert (edges[1, 0].flaw, edges[2, 1].flaw) == ("unit", OTHER_SOURCES)
    assert edges[0, 1].low < 1 - 0.5 / 0.95 < edges[0, 1].high


def test_too_few_records_give_no_edges():
    always = csr_array(np.eye(2)[np.arange(40) % 2])
    assert check_edges(always, always, {}) == []
