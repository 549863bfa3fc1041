"""What goes with what, by the three models of Rotmensch and others (2017).

`sources` and `targets` have a row for each record and a column for each thing, such as conditions and
symptoms, or contributing factors and what went wrong. Each model gives a source-by-target importance.
"""

import numpy as np
from scipy import optimize
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from similarity.space import Floats, entries_of

_ROUNDS = 150


class NoisyOr:
    """Each source that is present turns a target on with a chance of its own, and so does a leak."""

    def __init__(self, sources: csr_array, targets: csr_array) -> None:
        self._present = csr_array(hstack([sources, np.ones((sources.shape[0], 1))]), dtype=float)
        self._shape = self._present.shape[1], targets.shape[1]
        # Only a target that is on has anything to share out among its record's sources.
        self._records, on = targets.nonzero()
        entries, owner = entries_of(self._present.indptr, self._records)
        cells = self._present.indices[entries].astype(np.int64) * self._shape[1] + on[owner]
        self._could_explain = csr_array(
            (np.ones(len(cells)), (owner, cells)), (len(on), self._shape[0] * self._shape[1])
        )

    def fit(
        self, weights: Floats | None = None, start: Floats | None = None, rounds: int = _ROUNDS
    ) -> Floats:
        """By expectation-maximisation. The last row is the leak."""
        weights = np.ones(self._present.shape[0]) if weights is None else weights
        # One record more, in which nothing came on, so that a source seen once is not a certainty.
        tries = np.repeat(self._present.T @ weights + 1, self._shape[1])
        chances, on = (
            np.full(len(tries), 0.05) if start is None else start.ravel().clip(0.002),
            weights[self._records],
        )
        for _ in range(rounds):
            explained = -np.expm1(self._could_explain @ np.log1p(-chances))
            chances = (chances * (self._could_explain.T @ (on / explained.clip(1e-12))) / tries).clip(
                1e-12, 1 - 1e-9
            )
        return chances.reshape(self._shape)


def noisy_or(sources: csr_array, targets: csr_array) -> Floats:
    return NoisyOr(sources, targets).fit()[:-1]


def naive_bayes(sources: csr_array, targets: csr_array) -> Floats:
    """The log of how many times likelier the target is with the source than without."""
    both, with_source = together(sources, targets), sources.sum(axis=0)[:, None]
    without = (targets.sum(axis=0) - both + 1) / (sources.shape[0] - with_source + 2)
    return np.asarray(np.log((both + 1) / (with_source + 2) / without))


def logistic(sources: csr_array, targets: csr_array) -> Floats:
    """The target's weight, where positive, in a regression that predicts the source."""
    given, wanted = (
        csr_array(hstack([targets, np.ones((targets.shape[0], 1))]), dtype=float),
        sources.toarray(),
    )
    shape, shrunk = (given.shape[1], sources.shape[1]), np.r_[np.ones(targets.shape[1]), 0][:, None]

    def loss(flat: Floats) -> tuple[float, Floats]:
        odds, held = given @ flat.reshape(shape), flat.reshape(shape) * shrunk
        value = (np.logaddexp(0, odds) - wanted * odds).sum() + (held**2).sum() / 2
        return float(value), (given.T @ (expit(odds) - wanted) + held).ravel()

    fitted = optimize.minimize(
        loss, np.zeros(shape[0] * shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 100}
    )
    return np.asarray(fitted.x.reshape(shape)[:-1].T.clip(0))


def together(sources: csr_array, targets: csr_array) -> Floats:
    return np.asarray((sources.T.astype(float) @ targets.astype(float)).toarray())


MODELS = {"noisy_or": noisy_or, "logistic": logistic, "naive_bayes": naive_bayes}
