import numpy as np
import pytest

from patterns.factors import MODELS, NoisyOr
from tests.patterns.records import draw, matrix

# The first source turns the target on six times in ten, the second never, and the leak once in ten.
CAUSE = draw(0.3, seed=1)
SOURCES = matrix(CAUSE, draw(0.3, seed=2))
TARGETS = matrix(draw(1 - 0.9 * np.where(CAUSE, 0.4, 1), seed=3))


def test_noisy_or_recovers_the_chances_and_the_leak():
    assert NoisyOr(SOURCES, TARGETS).fit().ravel() == pytest.approx([0.6, 0, 0.1], abs=0.03)


@pytest.mark.parametrize("name", MODELS)
def test_each_model_tells_the_cause_from_a_bystander(name):
    cause, bystander = MODELS[name](SOURCES, TARGETS).ravel()
    assert cause > 5 * abs(bystander)
