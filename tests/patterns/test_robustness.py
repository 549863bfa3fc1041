import numpy as np
import pytest
from scipy.sparse import csr_array

from patterns.robustness import OTHER_SOURCES, check_edges
from tests.patterns.records import draw, matrix


@pytest.fixture(scope="module")
def edges():
    """Source 0 causes target 1, and source 2 only shadows it. Source 1 and target 0 share a unit."""
    on_unit = draw(0.2, seed=1)
    cause = draw(0.3, seed=2)
    local = draw(np.where(on_unit, 0.7, 0.05), seed=3)
    shadow = draw(np.where(cause, 0.7, 0.05), seed=4)
    local_target = draw(np.where(on_unit, 0.6, 0.05), seed=5)
    effect = draw(np.where(cause, 0.5, 0.05), seed=6)
    sources = matrix(cause, local, shadow)
    targets = matrix(local_target, effect)
    found = check_edges(sources, targets, {"unit": on_unit.astype(int)})
    return {(edge.source, edge.target): edge for edge in found}


def test_only_the_real_edge_has_no_flaw(edges):
    assert [ends for ends, edge in edges.items() if not edge.flaw] == [(0, 1)]


def test_an_edge_that_a_unit_explains_is_flawed(edges):
    assert edges[1, 0].flaw == "unit"


def test_an_edge_that_another_source_explains_is_flawed(edges):
    assert edges[2, 1].flaw == OTHER_SOURCES


def test_the_interval_holds_the_true_strength(edges):
    assert edges[0, 1].low < 1 - 0.5 / 0.95 < edges[0, 1].high


def test_too_few_records_give_no_edges():
    always = csr_array(np.eye(2)[np.arange(40) % 2])
    assert check_edges(always, always, {}) == []
