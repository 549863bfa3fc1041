"""Learning the per-axis weights from agree and disagree votes.

A vote agrees with probability sigmoid(leniency + slope * score), except that one in ten is a slip.
The most probable weights are found under a wide prior that is centred on the default weights.

People vote only on what was shown, so weights that suit the votes a little better often rank worse.
The weights therefore go only a small part of the way, until the votes clearly speak against the defaults.
"""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
import scipy
from scipy.special import expit

from similarity.space import Floats, Mask

SLIP_RATE = 0.1
MOST_VOTES_A_PERSON = 50
MOST_UNSIGNED_VOTES = 20
VOTES_FOR_A_FULL_VOICE = 10
RATIO_PER_VOICE = 2.0  # One voter can double an axis against another, and two can make it four times.
FEWEST_VOTES_TO_CHECK = 20

_MOST_VOICES = 20
_FOLDS = 5
_NEARLY_ZERO = 1e-12
_USUAL_SLOPE = 15.0

_LEAST_PART_OF_THE_WAY = 0.1
_EVIDENCE_FOR_HALF_THE_WAY = 7.0  # This is in nats: the votes are about a thousand times as probable.

# The priors are normal and centred on zero. These are their standard deviations.
_LOG_WEIGHT_SPREAD = 1.5
_LOG_SLOPE_SPREAD = 1.5
_SHARED_LENIENCY_SPREAD = 5.0
_VOTER_LENIENCY_SPREAD = 0.25

_LOG_SLOPE_BOUNDS = (-5, 5)
_LENIENCY_BOUNDS = (-100, 100)

Voter = Hashable | None


@dataclass(frozen=True)
class Judgement:
    """One vote: who cast it, the match's score from 0 to 1 on each axis compared, and whether they agreed.

    `voter` is None for every unsigned vote. Together those count as less than one person.
    """

    voter: Voter
    scores: Mapping[str, float]
    agrees: bool


@dataclass(frozen=True)
class HeldOut:
    """How often an agreed match outscores a rejected one, on votes that the weights did not learn from.

    Each is an area under the ROC curve, where 0.5 is chance: with `learned` weights, and with `default` ones.
    """

    learned: float
    default: float


def learn_weights(defaults: Mapping[str, float], judgements: Sequence[Judgement]) -> dict[str, float]:
    """Take each axis's default weight and the votes, and return a weight for each axis.

    Each is its default times a factor. The factors have a geometric mean of 1, which is also the factor of an
    axis that nobody voted on.
    """
    factors = _fit(_ScoreTable.of(defaults, judgements), judgements).tolist()
    return {axis: defaults[axis] * factor for axis, factor in zip(defaults, factors, strict=True)}


def check_on_held_out(defaults: Mapping[str, float], judgements: Sequence[Judgement]) -> HeldOut | None:
    """Take each axis's default weight and the votes, and return the result of five-fold cross-validation.

    Returns None until there are enough votes, of both kinds.
    """
    agrees = np.array([judgement.agrees for judgement in judgements])
    if len(judgements) < FEWEST_VOTES_TO_CHECK or min(agrees.sum(), (~agrees).sum()) < _FOLDS:
        return None

    table = _ScoreTable.of(defaults, judgements)
    fold_of = np.random.default_rng(0).permutation(len(judgements)) % _FOLDS
    predicted = np.zeros(len(judgements))
    for fold in range(_FOLDS):
        is_held_out = fold_of == fold
        factors = _fit(table.rows(~is_held_out), list(compress(judgements, ~is_held_out)))
        predicted[is_held_out] = table.weighted_means(factors)[is_held_out]

    by_default = table.weighted_means(np.ones(len(defaults)))
    return HeldOut(
        learned=_share_ordered_right(predicted, agrees), default=_share_ordered_right(by_default, agrees)
    )


def _share_ordered_right(scores: Floats, agrees: Mask) -> float:
    """Of all pairs of an agreed and a rejected match, by the rank sum of Mann and Whitney."""
    mean_rank = scipy.stats.rankdata(scores)[agrees].mean()
    lowest_mean_rank = (agrees.sum() + 1) / 2
    return float((mean_rank - lowest_mean_rank) / (~agrees).sum())


@dataclass(frozen=True)
class _ScoreTable:
    """Both have the shape (votes, axes), and are 0 where a vote's match was not compared on an axis.

    Both are multiplied by the default weights, so a weight from here on is a factor on its default.
    """

    scores: Floats
    compared: Floats

    @classmethod
    def of(cls, defaults: Mapping[str, float], judgements: Sequence[Judgement]) -> "_ScoreTable":
        rows = [[judgement.scores.get(axis, np.nan) for axis in defaults] for judgement in judgements]
        scores = np.array(rows, dtype=np.float64).reshape(len(judgements), len(defaults))
        default_weights = np.fromiter(defaults.values(), np.float64)
        return cls(np.nan_to_num(scores) * default_weights, np.isfinite(scores) * default_weights)

    def rows(self, is_wanted: Mask) -> "_ScoreTable":
        return _ScoreTable(self.scores[is_wanted], self.compared[is_wanted])

    def total_weights(self, weights: Floats) -> Floats:
        return np.asarray(np.maximum(self.compared @ weights, _NEARLY_ZERO))

    def weighted_means(self, weights: Floats) -> Floats:
        return np.asarray(self.scores @ weights / self.total_weights(weights))


def _fit(table: _ScoreTable, judgements: Sequence[Judgement]) -> Floats:
    """The table has a row for each of the judgements."""
    is_voted_on = table.compared.any(axis=0)
    if not is_voted_on.any():
        return np.ones(table.scores.shape[1])

    model = _VoteModel(table, judgements)
    free = model.fit(_furthest_log_weight(Counter(judgement.voter for judgement in judgements)))
    at_the_defaults = model.fit(furthest=0)
    log_weights = free.log_weights * _part_of_the_way(evidence=at_the_defaults.loss - free.loss)
    centred = log_weights - log_weights[is_voted_on].mean()
    return np.asarray(np.exp(np.where(is_voted_on, centred, 0)))


def _part_of_the_way(evidence: float) -> float:
    conviction = float(expit(evidence - _EVIDENCE_FOR_HALF_THE_WAY))
    return _LEAST_PART_OF_THE_WAY + (1 - _LEAST_PART_OF_THE_WAY) * conviction


@dataclass(frozen=True)
class _Fit:
    """The most probable log weights, and the negative logarithm of their posterior probability."""

    log_weights: Floats
    loss: float


class _VoteModel:
    """The probability of the votes.

    Its parameters are, in order: a log weight for each axis, the log of the slope over the usual one,
    the leniency that all voters share, and each voter's own leniency.
    """

    def __init__(self, table: _ScoreTable, judgements: Sequence[Judgement]) -> None:
        voters = [judgement.voter for judgement in judgements]
        votes_cast = Counter(voters)
        influence = _influence(votes_cast)
        number_of = {voter: number for number, voter in enumerate(votes_cast)}

        self._table = table
        self._votes_cast = votes_cast
        self._axis_count = table.scores.shape[1]
        self._signs = np.array([1.0 if judgement.agrees else -1.0 for judgement in judgements])
        self._vote_weights = np.array([influence[voter] / votes_cast[voter] for voter in voters])
        self._voter_numbers = np.array([number_of[voter] for voter in voters])
        self._usual_score = table.weighted_means(np.ones(self._axis_count)).mean()
        self._prior_spreads = np.array(
            [_LOG_WEIGHT_SPREAD] * self._axis_count
            + [_LOG_SLOPE_SPREAD, _SHARED_LENIENCY_SPREAD]
            + [_VOTER_LENIENCY_SPREAD] * len(votes_cast)
        )

    def fit(self, furthest: float) -> _Fit:
        """Each log weight may be at most `furthest` from zero."""
        bounds = (
            [(-furthest, furthest)] * self._axis_count
            + [_LOG_SLOPE_BOUNDS, _LENIENCY_BOUNDS]
            + [_LENIENCY_BOUNDS] * len(self._votes_cast)
        )
        start = np.zeros(len(bounds))
        fitted = scipy.optimize.minimize(
            self._loss_and_gradient, start, jac=True, method="L-BFGS-B", bounds=bounds
        )
        return _Fit(np.asarray(fitted.x[: self._axis_count]), float(fitted.fun))

    def _loss_and_gradient(self, parameters: Floats) -> tuple[float, Floats]:
        """The loss is the negative logarithm of the posterior probability."""
        table = self._table
        weights = np.exp(parameters[: self._axis_count])
        log_slope, shared_leniency, *voter_leniencies = parameters[self._axis_count :]
        slope = _USUAL_SLOPE * np.exp(log_slope)
        leniency = shared_leniency + np.array(voter_leniencies)[self._voter_numbers]

        score = table.weighted_means(weights)
        above_usual = score - self._usual_score
        chance_meant = expit(self._signs * (leniency + slope * above_usual))
        span = 1 - 2 * SLIP_RATE  # Slips narrow the range of a vote's probability at both ends.
        likelihood = SLIP_RATE + span * chance_meant
        prior_loss = ((parameters / self._prior_spreads) ** 2).sum() / 2
        loss = prior_loss - self._vote_weights @ np.log(likelihood)

        # By the chain rule: the loss by each vote's log odds, by its weighted sum, and by each weight.
        by_log_odds = (
            -self._vote_weights * self._signs * span * chance_meant * (1 - chance_meant) / likelihood
        )
        by_weighted_sum = slope * by_log_odds / table.total_weights(weights)
        by_weights = by_weighted_sum @ table.scores - (by_weighted_sum * score) @ table.compared

        by_log_weights = by_weights * weights
        by_log_slope = slope * by_log_odds @ above_usual
        by_shared_leniency = by_log_odds.sum()
        by_voter_leniencies = np.bincount(self._voter_numbers, by_log_odds)
        gradient = np.concatenate([by_log_weights, [by_log_slope, by_shared_leniency], by_voter_leniencies])
        return float(loss), gradient + parameters / self._prior_spreads**2


def _influence(votes_cast: Counter[Voter]) -> dict[Voter, float]:
    """How many votes' worth each voter counts for, however many they cast."""
    capped = {}
    for voter, count in votes_cast.items():
        most = MOST_UNSIGNED_VOTES if voter is None else MOST_VOTES_A_PERSON
        capped[voter] = min(count, most)

    total = sum(capped.values())
    influence = {}
    for voter, count in capped.items():
        half_of_the_rest = (total - count) / 2
        influence[voter] = min(count, max(VOTES_FOR_A_FULL_VOICE, half_of_the_rest))
    return influence


def _furthest_log_weight(votes_cast: Counter[Voter]) -> float:
    """The more people have voted, the further the weights may move from their defaults."""
    voices = sum(_voice(voter, count) for voter, count in votes_cast.items())
    return float(min(voices, _MOST_VOICES) * np.log(RATIO_PER_VOICE) / 2)


def _voice(voter: Voter, votes: int) -> float:
    """At most 1 for a person, and at most a half for all unsigned votes together."""
    voice = min(1, votes / VOTES_FOR_A_FULL_VOICE)
    return voice / 2 if voter is None else voice
