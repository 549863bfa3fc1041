"""What goes with what, by the three models of Rotmensch and others (2017).

Throughout, `sources` and `targets` have a row for each record and a column for each thing that a record may
have: conditions and symptoms, say, or contributing factors and what went wrong.
"""

import numpy as np
import scipy
from scipy.sparse import csr_array, hstack
from scipy.special import expit

from similarity.space import Floats, entries_of

_ROUNDS = 150
_FIRST_GUESS = 0.05
# A chance that starts nearer to 0 would take too many rounds to grow.
_LEAST_STARTING_CHANCE = 0.002
_LEAST_CHANCE = 1e-12
_MOST_CHANCE = 1 - 1e-9
_MOST_REGRESSION_STEPS = 100


class NoisyOr:
    """Each source that is present turns a target on with a chance of its own, and so does a leak.

    The records are prepared once, so that the model can be fitted many times with different weights.

    Args:
        sources: The sources of each record.
        targets: The targets of each record.
    """

    def __init__(self, sources: csr_array, targets: csr_array) -> None:
        # The leak is one more source, which every record has.
        self._present = _with_column_of_ones(sources)
        source_count = self._present.shape[1]
        target_count = targets.shape[1]
        self._shape = (source_count, target_count)

        # An occurrence is one target that is on in one record. Only those have anything to be explained.
        self._record_of_occurrence, target_of_occurrence = targets.nonzero()
        entries, occurrences = entries_of(self._present.indptr, self._record_of_occurrence)
        present_sources = self._present.indices[entries].astype(np.int64)
        # It has a column for each source and target, in the order of the flattened table of chances.
        cells = present_sources * target_count + target_of_occurrence[occurrences]
        self._could_explain = csr_array(
            (np.ones(len(cells)), (occurrences, cells)),
            shape=(len(target_of_occurrence), source_count * target_count),
        )

    def fit(
        self, weights: Floats | None = None, start: Floats | None = None, rounds: int = _ROUNDS
    ) -> Floats:
        """Estimate the chances by expectation-maximisation.

        Args:
            weights: How many times each record counts, by default once.
            start: The result of an earlier fit, from which to go on.
            rounds: How many times to improve the estimate.

        Returns:
            The chance that each source (a row) turns each target (a column) on. The last row is the leak's.
        """
        if weights is None:
            weights = np.ones(self._present.shape[0])
        occurrence_weights = weights[self._record_of_occurrence]
        # Each source gets one more record, with no target on, so that one seen once is not a certainty.
        tries_by_source = self._present.T @ weights + 1
        tries = np.repeat(tries_by_source, self._shape[1])

        chances = np.full(len(tries), _FIRST_GUESS)
        if start is not None:
            chances = start.ravel().clip(_LEAST_STARTING_CHANCE)
        for _ in range(rounds):
            chance_of_occurrence = -np.expm1(self._could_explain @ np.log1p(-chances))
            surprises = occurrence_weights / chance_of_occurrence.clip(_LEAST_CHANCE)
            successes = chances * (self._could_explain.T @ surprises)
            chances = (successes / tries).clip(_LEAST_CHANCE, _MOST_CHANCE)
        return chances.reshape(self._shape)


def noisy_or(sources: csr_array, targets: csr_array) -> Floats:
    """Score each pair by a noisy-OR model.

    Args:
        sources: The sources of each record.
        targets: The targets of each record.

    Returns:
        The chance that each source (a row) turns each target (a column) on, beyond what others explain.
    """
    return NoisyOr(sources, targets).fit()[:-1]


def naive_bayes(sources: csr_array, targets: csr_array) -> Floats:
    """Score each pair by itself, with Laplace's smoothing.

    Args:
        sources: The sources of each record.
        targets: The targets of each record.

    Returns:
        The log of how many times likelier each target (a column) is with each source (a row) than without.
    """
    with_both = together(sources, targets)
    with_source = sources.sum(axis=0)[:, None]
    with_only_target = targets.sum(axis=0) - with_both
    without_source = sources.shape[0] - with_source
    chance_with_source = (with_both + 1) / (with_source + 2)
    chance_without_source = (with_only_target + 1) / (without_source + 2)
    return np.asarray(np.log(chance_with_source / chance_without_source))


def logistic(sources: csr_array, targets: csr_array) -> Floats:
    """Score each pair by a penalised logistic regression that predicts the source from all the targets.

    Args:
        sources: The sources of each record.
        targets: The targets of each record.

    Returns:
        The weight of each target (a column) in predicting each source (a row), or 0 where that is negative.
    """
    # The last predictor is the intercept, which is not penalised.
    predictors = _with_column_of_ones(targets)
    is_penalised = np.append(np.ones(targets.shape[1]), 0)[:, None]
    outcomes = sources.toarray()
    shape = (predictors.shape[1], sources.shape[1])

    def loss_and_gradient(flat_weights: Floats) -> tuple[float, Floats]:
        weights = flat_weights.reshape(shape)
        penalised = weights * is_penalised
        log_odds = predictors @ weights
        loss = (np.logaddexp(0, log_odds) - outcomes * log_odds).sum() + (penalised**2).sum() / 2
        gradient = predictors.T @ (expit(log_odds) - outcomes) + penalised
        return float(loss), gradient.ravel()

    fitted = scipy.optimize.minimize(
        loss_and_gradient,
        np.zeros(shape).ravel(),
        jac=True,
        method="L-BFGS-B",
        options={"maxiter": _MOST_REGRESSION_STEPS},
    )
    target_weights = fitted.x.reshape(shape)[:-1]
    return np.asarray(target_weights.T.clip(0))


def together(sources: csr_array, targets: csr_array) -> Floats:
    """Count the records that have each pair.

    Args:
        sources: The sources of each record.
        targets: The targets of each record.

    Returns:
        How many records have both each source (a row) and each target (a column).
    """
    return np.asarray((sources.T.astype(float) @ targets.astype(float)).toarray())


def _with_column_of_ones(matrix: csr_array) -> csr_array:
    return csr_array(hstack([matrix, np.ones((matrix.shape[0], 1))]), dtype=float)


MODELS = {"noisy_or": noisy_or, "logistic": logistic, "naive_bayes": naive_bayes}
