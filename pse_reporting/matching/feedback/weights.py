"""The per-axis weights: the set in force, its history and an officer's controls."""

from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters
from pse_reporting.matching.models import WeightSet
from pse_reporting.remembering import remembered
from pse_reporting.taxonomy.catalogue import catalogue
from similarity.ranking import default_weights

VOTES = "votes"
# The weights have moved when some axis's share of the whole has changed by this much.
_NOTICEABLE_MOVE = 0.0005


@remembered
def current_weights() -> WeightSet:
    """The set in force. Until there is one, an unsaved set stands for the default weights."""
    return WeightSet.objects.first() or WeightSet()


def last_move() -> WeightSet | None:
    return WeightSet.objects.filter(moved=True).first()


def weights_history() -> QuerySet[WeightSet]:
    """Each time that the weights moved or an officer stepped in, newest first."""
    return WeightSet.objects.exclude(moved=False, cause=WeightSet.Cause.LEARNED)


def history_with(current: WeightSet) -> QuerySet[WeightSet]:
    """The history, and the set in force even if it differs too little from the last to count as a move."""
    listed = weights_history() | WeightSet.objects.filter(pk=current.pk)
    return listed.select_related("officer")


def weighted_axes() -> list[str]:
    return list(starting_weights())


def axis_questions() -> dict[str, str]:
    """The question that each weighted axis answers, by the axis's name."""
    terms = catalogue()
    return {name: terms.question_of(name) for name in weighted_axes()}


def starting_weights() -> dict[str, float]:
    """What each axis weighs before any vote."""
    return default_weights(catalogue().graph)


def shares(weight_set: WeightSet, axes: list[str]) -> dict[str, float]:
    """Each axis's share of the whole, from 0 to 1."""
    in_force = starting_weights() | weight_set.weights
    weights = {axis: float(in_force[axis]) for axis in axes}
    total = sum(weights.values())
    return {axis: weight / total for axis, weight in weights.items()}


@transaction.atomic
def freeze_weights(*, officer: User) -> None:
    _take_control(officer)
    frozen = _copy_of(current_weights())
    frozen.frozen = True
    _impose(officer, frozen, WeightSet.Cause.FROZEN)


@transaction.atomic
def resume_learning(*, officer: User) -> None:
    _take_control(officer)
    resumed = _copy_of(current_weights())
    resumed.frozen = False
    _impose(officer, resumed, WeightSet.Cause.RESUMED)


@transaction.atomic
def reset_weights(*, officer: User) -> None:
    """Go back to the default weights. Earlier votes still pin and rule out, but teach no more."""
    last_vote_number = counters.lock(VOTES).value
    _take_control(officer)
    defaults = WeightSet(votes_after=last_vote_number, frozen=current_weights().frozen)
    _impose(officer, defaults, WeightSet.Cause.RESET)


@transaction.atomic
def roll_back_weights(*, officer: User, to: WeightSet) -> None:
    """Go back and freeze, since the same votes would at once teach the same weights again."""
    _take_control(officer)
    earlier = _copy_of(to)
    earlier.frozen = True
    _impose(officer, earlier, WeightSet.Cause.ROLLED_BACK)


def _take_control(officer: User) -> None:
    """Advancing the counter locks out the worker now, and has it look at the votes again afterwards."""
    require(officer, Permission.REVIEW)
    counters.advance(VOTES)


def _copy_of(weight_set: WeightSet) -> WeightSet:
    """An unsaved set with the same weights, and the same record of what they were learned from."""
    return WeightSet(
        weights=weight_set.weights,
        votes_after=weight_set.votes_after,
        votes=weight_set.votes,
        voters=weight_set.voters,
        held_out_learned=weight_set.held_out_learned,
        held_out_equal=weight_set.held_out_equal,
    )


def _impose(officer: User, weight_set: WeightSet, cause: WeightSet.Cause) -> None:
    weight_set.officer = officer
    weight_set.cause = cause
    put_in_force(weight_set)
    audit.record(officer, f"weights.{cause}", weight_set)


def put_in_force(weight_set: WeightSet) -> None:
    """Save a new set as the newest. The caller holds the lock on the counter of votes."""
    weight_set.day = today()
    weight_set.moved = _differs_noticeably(weight_set, last_move() or WeightSet())
    weight_set.save()


def _differs_noticeably(new: WeightSet, old: WeightSet) -> bool:
    axes = weighted_axes()
    new_shares = shares(new, axes)
    old_shares = shares(old, axes)
    return any(abs(new_shares[axis] - old_shares[axis]) >= _NOTICEABLE_MOVE for axis in axes)
