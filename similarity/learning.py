"""Learning the per-axis weights from agree and disagree votes.

A vote agrees with probability sigmoid(leniency + slope * score), except that one in ten is a slip.
The weights are the most probable ones under a prior centred on equal weights.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from scipy.stats import rankdata

from similarity.space import Floats

SLIP_RATE = 0.1
MOST_VOTES_A_PERSON = 50
MOST_UNSIGNED_VOTES = 20
VOTES_FOR_A_FULL_VOICE = 10
RATIO_PER_VOICE = 2.0  # with one voter no axis can weigh more than twice another; with two, four times
FEWEST_VOTES_TO_CHECK = 20
_FOLDS = 5

# Priors, as spreads: of log weights, of the log slope, of shared leniency and of each voter's own.
_WEIGHT_SPREAD, _SLOPE_SPREAD, _LENIENCY_SPREAD, _VOTER_SPREAD = 1.0, 1.0, 5.0, 0.25
_USUAL_SLOPE = 30.0


@dataclass(frozen=True)
class Judgement:
    voter: Hashable | None  # None for every unsigned vote: together they count as less than one person
    scores: Mapping[str, float]
    agrees: bool


@dataclass(frozen=True)
class HeldOut:
    """How often an agreed match outscores a rejected one, on votes that the weights did not learn from."""

    learned: float
    equal: float


def learn_weights(axes: Sequence[str], judgements: Sequence[Judgement]) -> dict[str, float]:
    """Positive weights with a geometric mean of 1, which is also the weight of an axis nobody voted on."""
    return dict(zip(axes, _fit(axes, judgements).tolist(), strict=True))


def check_on_held_out(axes: Sequence[str], judgements: Sequence[Judgement]) -> HeldOut | None:
    """Five-fold cross-validation. None until there are enough votes, of both kinds."""
    agrees = np.array([judgement.agrees for judgement in judgements])
    if len(judgements) < FEWEST_VOTES_TO_CHECK or min(agrees.sum(), (~agrees).sum()) < _FOLDS:
        return None
    scores, asked = _matrices(axes, judgements)
    fold = np.random.default_rng(0).permutation(len(judgements)) % _FOLDS
    predicted = np.zeros(len(judgements))
    for held in range(_FOLDS):
        weights = _fit(axes, [j for j, its in zip(judgements, fold, strict=True) if its != held])
        predicted[fold == held] = _mean(scores, asked, weights)[fold == held]

    def ordered_right(values: Floats) -> float:
        return float((rankdata(values)[agrees].mean() - (agrees.sum() + 1) / 2) / (~agrees).sum())

    return HeldOut(ordered_right(predicted), ordered_right(_mean(scores, asked, np.ones(len(axes)))))


def _matrices(axes: Sequence[str], judgements: Sequence[Judgement]) -> tuple[Floats, Floats]:
    scores = np.array([[j.scores.get(axis, np.nan) for axis in axes] for j in judgements], dtype=np.float64)
    return np.nan_to_num(scores), np.isfinite(scores).astype(np.float64)


def _mean(scores: Floats, asked: Floats, weights: Floats) -> Floats:
    return np.asarray(scores @ weights / np.maximum(asked @ weights, 1e-12))


def _influence(cast: Counter[Hashable | None]) -> dict[Hashable | None, float]:
    """How many votes' worth each voter counts for, however many they cast."""
    capped = {v: min(n, MOST_UNSIGNED_VOTES if v is None else MOST_VOTES_A_PERSON) for v, n in cast.items()}
    total = sum(capped.values())
    return {v: min(n, max(VOTES_FOR_A_FULL_VOICE, (total - n) / 2)) for v, n in capped.items()}


def _fit(axes: Sequence[str], judgements: Sequence[Judgement]) -> Floats:
    if not judgements or not axes:
        return np.ones(len(axes))
    scores, asked = _matrices(axes, judgements)
    sign = np.array([1.0 if judgement.agrees else -1.0 for judgement in judgements])
    cast = Counter(judgement.voter for judgement in judgements)
    influence = _influence(cast)
    mass = np.array([influence[j.voter] / cast[j.voter] for j in judgements])
    place = {voter: number for number, voter in enumerate(cast)}
    voter_of = np.array([place[judgement.voter] for judgement in judgements])
    centre = _mean(scores, asked, np.ones(len(axes))).mean()
    spreads = np.array(
        [_WEIGHT_SPREAD] * len(axes) + [_SLOPE_SPREAD, _LENIENCY_SPREAD] + [_VOTER_SPREAD] * len(cast)
    )

    def loss(parameters: Floats) -> tuple[float, Floats]:
        weights = np.exp(parameters[: len(axes)])
        log_slope, leniency, *own = parameters[len(axes) :]
        slope = _USUAL_SLOPE * np.exp(log_slope)
        score = _mean(scores, asked, weights)
        meant = expit(sign * (leniency + np.array(own)[voter_of] + slope * (score - centre)))
        likelihood = SLIP_RATE + (1 - 2 * SLIP_RATE) * meant
        pull = -mass * sign * (1 - 2 * SLIP_RATE) * meant * (1 - meant) / likelihood
        per_weight = (scores - score[:, None] * asked) * weights / np.maximum(asked @ weights, 1e-12)[:, None]
        gradient = np.concatenate(
            [
                slope * pull @ per_weight,
                [slope * pull @ (score - centre), pull.sum()],
                np.bincount(voter_of, pull),
            ]
        )
        prior = ((parameters / spreads) ** 2).sum() / 2
        return float(prior - mass @ np.log(likelihood)), gradient + parameters / spreads**2

    voices = sum(min(1, n / VOTES_FOR_A_FULL_VOICE) / (2 if v is None else 1) for v, n in cast.items())
    reach = min(voices, 20) * np.log(RATIO_PER_VOICE) / 2
    bounds = [(-reach, reach)] * len(axes) + [(-5, 5)] + [(-100, 100)] * (1 + len(cast))
    fitted = minimize(loss, np.zeros(len(spreads)), jac=True, method="L-BFGS-B", bounds=bounds).x[: len(axes)]
    voted_on = asked.any(axis=0)
    if not voted_on.any():
        return np.ones(len(axes))
    return np.asarray(np.exp(np.where(voted_on, fitted - fitted[voted_on].mean(), 0)))
