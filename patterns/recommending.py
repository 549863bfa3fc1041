"""Recommending actions as link prediction, after SMR (Gong and others, 2020).

Cases, actions and their features share one space. A case lies at the sum of its features, which include
their ancestors, so that neighbours in a hierarchy share what they learn. An action lies at the sum of its
features plus a vector of its own. One that was never used has only the features.
"""

import io
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import expit

from narrative.embedding.vectors import Vectors
from similarity.space import Floats

DIMENSIONS = 32
# An action loses this much of its log odds for each chosen one with which it conflicts.
CONFLICT_PENALTY = 0.5

_STEPS = 300
_CASES_A_STEP = 1_000
_STARTING_SPREAD = 0.1
_SHRINKAGE = 6.0
_LEAST_SQUARED_LENGTH = 1e-9

# These are the settings of the Adam optimiser.
_LEARNING_RATE = 0.03
_RENEWAL_OF_MEAN = 0.1
_RENEWAL_OF_SQUARE = 0.01
_EPSILON = 1e-8


@dataclass(frozen=True)
class Embedding:
    """A trained recommender.

    Attributes:
        features: The vector of each feature.
        own: The vector that each action adds to those of its features.
        usual: The log odds of each action, whatever the case.
    """

    features: Vectors
    own: Vectors
    usual: Vectors

    @classmethod
    def train(cls, cases: csr_array, actions: csr_array, links: csr_array) -> "Embedding":
        """Learn which actions follow which cases. The same input always gives the same result.

        Args:
            cases: A row of features for each case.
            actions: A row for each action, with the same columns of features.
            links: A row for each case and a column for each action, set where that action followed.

        Returns:
            The trained embedding.
        """
        cases = _unit_rows(cases)
        actions = _unit_rows(actions)
        case_count = cases.shape[0]
        uses = links.sum(axis=0)
        # An action that nobody has tried yet has not been turned down, so nothing is learned against it.
        was_used = uses > 0

        random = np.random.default_rng(0)
        features = _Parameter(random.normal(0, _STARTING_SPREAD, (cases.shape[1], DIMENSIONS)))
        own = _Parameter(random.normal(0, _STARTING_SPREAD, (actions.shape[0], DIMENSIONS)))
        usual = _Parameter(np.log((uses + 0.5) / (case_count - uses + 0.5)))

        for step in range(1, _STEPS + 1):
            rows = random.choice(case_count, min(case_count, _CASES_A_STEP), replace=False)
            sampled_cases = cases[rows]
            case_vectors = sampled_cases @ features.values
            action_vectors = actions @ features.values + own.values
            chances = expit(case_vectors @ action_vectors.T + usual.values)
            errors = (chances - links[rows].toarray()) * was_used * (case_count / len(rows))

            case_gradient = errors @ action_vectors
            action_gradient = errors.T @ case_vectors
            feature_gradient = sampled_cases.T @ case_gradient + actions.T @ action_gradient
            features.descend(feature_gradient + _SHRINKAGE * features.values, step)
            own.descend(action_gradient + _SHRINKAGE * own.values, step)
            usual.descend(errors.sum(axis=0), step)
        return cls(features.values, own.values, usual.values)

    def place(self, rows: csr_array) -> Vectors:
        """Place cases or actions by their features alone.

        Args:
            rows: A row of features for each. The embedding need not have seen them.

        Returns:
            A vector for each row.
        """
        return np.asarray(_unit_rows(rows) @ self.features)

    def log_odds(self, cases: csr_array, actions: csr_array) -> Floats:
        """Predict which actions would follow some cases.

        Args:
            cases: A row of features for each case.
            actions: The rows of features with which the embedding was trained.

        Returns:
            The log odds of a link from each case (a row) to each action (a column).
        """
        action_vectors = self.place(actions) + self.own
        return np.asarray(self.place(cases) @ action_vectors.T + self.usual)

    def to_bytes(self) -> bytes:
        """Write the embedding out.

        Returns:
            Its three arrays as a NumPy archive, which `from_bytes` reads.
        """
        file = io.BytesIO()
        np.savez(file, self.features, self.own, self.usual)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Embedding":
        """Read an embedding in.

        Args:
            data: What `to_bytes` gave.

        Returns:
            The same embedding.
        """
        features, own, usual = np.load(io.BytesIO(data)).values()
        return cls(features, own, usual)


class _Parameter:
    """An array that is learned by Adam, at a rate which falls to nothing by the last step."""

    def __init__(self, start: Floats) -> None:
        self.values = start.astype(np.float32)
        self._mean_gradient = np.zeros_like(self.values)
        self._mean_square = np.zeros_like(self.values)

    def descend(self, gradient: Floats, step: int) -> None:
        self._mean_gradient += _RENEWAL_OF_MEAN * (gradient - self._mean_gradient)
        self._mean_square += _RENEWAL_OF_SQUARE * (gradient**2 - self._mean_square)
        # Both means began at 0, so in the first steps they are only this share of their true size.
        share_of_mean = 1 - (1 - _RENEWAL_OF_MEAN) ** step
        share_of_square = 1 - (1 - _RENEWAL_OF_SQUARE) ** step
        rate = _LEARNING_RATE * (1 - step / _STEPS) * np.sqrt(share_of_square) / share_of_mean
        self.values -= rate * self._mean_gradient / (np.sqrt(self._mean_square) + _EPSILON)


def choose(log_odds: Floats, top: int, conflicts: Collection[tuple[int, int]] = ()) -> list[int]:
    """Choose the best actions one at a time. Each lowers the odds of those that conflict with it.

    Args:
        log_odds: Each action's.
        top: How many to choose at most.
        conflicts: Pairs of actions' positions, in either order.

    Returns:
        The positions of the chosen actions, the best first.
    """
    remaining = np.array(log_odds, float)
    chosen = []
    for _ in range(min(top, len(remaining))):
        best = int(remaining.argmax())
        chosen.append(best)
        remaining[_in_conflict_with(best, conflicts)] -= CONFLICT_PENALTY
        remaining[best] = -np.inf
    return chosen


def _in_conflict_with(action: int, conflicts: Collection[tuple[int, int]]) -> list[int]:
    others = []
    for first, second in conflicts:
        if first == action:
            others.append(second)
        elif second == action:
            others.append(first)
    return others


def _unit_rows(rows: csr_array) -> csr_array:
    rows = csr_array(rows, dtype=np.float32)
    lengths = np.sqrt(rows.power(2).sum(axis=1).clip(_LEAST_SQUARED_LENGTH))
    return csr_array(diags_array(1 / lengths) @ rows, dtype=np.float32)
