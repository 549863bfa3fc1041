"""Recommending actions as link prediction, after SMR (Gong and others, 2020).

Cases, actions and their features share one space. A case lies at the sum of its features, which include
their ancestors, so that neighbours in a hierarchy share what they learn. An action lies at the sum of its
features plus a vector of its own. One that was never used has only the features.
"""

import io
from collections.abc import Collection
from dataclasses import astuple, dataclass

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import expit

from narrative.embedding import Vectors
from similarity.space import Floats

DIMENSIONS = 32
CONFLICT_PENALTY = 0.5  # in log odds, for each action already chosen that it conflicts with
_STEPS, _CASES_A_STEP, _STRIDE = 300, 1_000, 0.03
_SHRINKING = 6.0


@dataclass(frozen=True)
class Embedding:
    features: Vectors
    own: Vectors
    usual: Vectors  # each action's log odds, whatever the case

    @classmethod
    def train(cls, cases: csr_array, actions: csr_array, links: csr_array) -> "Embedding":
        """`cases` and `actions` have the same columns of features. `links` is case by action."""
        cases, actions, random = _unit_rows(cases), _unit_rows(actions), np.random.default_rng(0)
        size, used = cases.shape[0], links.sum(axis=0)
        start = [random.normal(0, 0.1, (rows, DIMENSIONS)) for rows in (cases.shape[1], actions.shape[0])]
        parts = [part.astype(np.float32) for part in (*start, np.log((used + 0.5) / (size - used + 0.5)))]
        moments = [(np.zeros_like(part), np.zeros_like(part)) for part in parts]
        for step in range(1, _STEPS + 1):
            rows = random.choice(size, min(size, _CASES_A_STEP), replace=False)
            features, own, usual = parts
            at, to = cases[rows] @ features, actions @ features + own
            # An action that nobody has tried yet has not been turned down.
            errors = (expit(at @ to.T + usual) - links[rows].toarray()) * (used > 0) * (size / len(rows))
            pull = errors.T @ at
            slopes = (
                cases[rows].T @ (errors @ to) + actions.T @ pull + _SHRINKING * features,
                pull + _SHRINKING * own,
                errors.sum(axis=0),
            )
            for part, slope, (mean, square) in zip(parts, slopes, moments, strict=True):  # Adam
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope**2 - square)
                stride = _STRIDE * (1 - step / _STEPS) * np.sqrt(1 - 0.99**step) / (1 - 0.9**step)
                part -= stride * mean / (np.sqrt(square) + 1e-8)
        return cls(*parts)

    def place(self, rows: csr_array) -> Vectors:
        """Cases, or actions that the embedding has never seen."""
        return np.asarray(_unit_rows(rows) @ self.features)

    def log_odds(self, cases: csr_array, actions: csr_array) -> Floats:
        """Of a link from each case to each of the actions that it was trained with."""
        return np.asarray(self.place(cases) @ (self.place(actions) + self.own).T + self.usual)

    def to_bytes(self) -> bytes:
        np.savez(file := io.BytesIO(), *astuple(self))
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Embedding":
        return cls(*np.load(io.BytesIO(data)).values())


def choose(log_odds: Floats, top: int, conflicts: Collection[tuple[int, int]] = ()) -> list[int]:
    """The best, one at a time. Each lowers the odds of those that conflict with it."""
    left, chosen = np.array(log_odds, float), list[int]()
    while len(chosen) < min(top, len(left)):
        chosen.append(best := int(left.argmax()))
        left[[one + other - best for one, other in conflicts if best in (one, other)]] -= CONFLICT_PENALTY
        left[best] = -np.inf
    return chosen


def _unit_rows(rows: csr_array) -> csr_array:
    rows = csr_array(rows, dtype=np.float32)
    return csr_array(diags_array(1 / np.sqrt(rows.power(2).sum(axis=1).clip(1e-9))) @ rows, dtype=np.float32)
