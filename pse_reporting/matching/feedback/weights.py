"""The per-axis weights: learning them from votes, and an officer's controls."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.jobs import counters
from pse_reporting.matching.models import Vote, WeightSet
from pse_reporting.taxonomy.catalogue import catalogue
from similarity import NARRATIVE
from similarity.learning import Judgement, check_on_held_out, learn_weights

VOTES = "votes"
_NOTICEABLE_MOVE = 0.005  # in an axis's share of the whole
_LEARNED = ("weights", "votes_after", "votes", "voters", "held_out_learned", "held_out_equal")


def current_weights() -> WeightSet:
    return WeightSet.objects.first() or WeightSet()


def last_move() -> WeightSet | None:
    return WeightSet.objects.filter(moved=True).first()


def history() -> QuerySet[WeightSet]:
    """Each time that the weights moved or an officer stepped in, newest first."""
    return WeightSet.objects.exclude(moved=False, cause=WeightSet.Cause.LEARNED)


def weighted_axes() -> list[str]:
    return [*catalogue().axes, NARRATIVE]


def shares(weights: WeightSet, axes: list[str]) -> dict[str, float]:
    values = {axis: float(weights.weights.get(axis, 1)) for axis in axes}
    return {axis: value / sum(values.values()) for axis, value in values.items()}


def _teaching_votes() -> QuerySet[Vote]:
    """A vote on a test or a mistake says nothing of real events."""
    return (
        Vote.objects.exclude(event__set_aside__gt="")
        .exclude(match__set_aside__gt="")
        .exclude(report__event__set_aside__gt="")
    )


def relearn() -> None:
    before = current_weights()
    if before.frozen:
        return
    votes = _teaching_votes().filter(number__gt=before.votes_after).order_by("number")
    judgements = [Judgement(*vote) for vote in votes.values_list("voter", "scores", "agrees")]
    if not judgements and not before.votes:
        return
    axes = weighted_axes()
    learned, held_out = learn_weights(axes, judgements), check_on_held_out(axes, judgements)
    with transaction.atomic():
        counters.lock(VOTES)
        if current_weights().pk == before.pk:  # or else an officer has stepped in, and prevails
            _append(
                WeightSet.Cause.LEARNED,
                weights=learned,
                votes=len(judgements),
                voters=len({judgement.voter for judgement in judgements} - {None}),
                held_out_learned=held_out and held_out.learned,
                held_out_equal=held_out and held_out.equal,
            )


def freeze_weights(*, officer: User) -> None:
    _control(officer, WeightSet.Cause.FROZEN, frozen=True)


def resume_learning(*, officer: User) -> None:
    _control(officer, WeightSet.Cause.RESUMED, frozen=False)


@transaction.atomic
def reset_weights(*, officer: User) -> None:
    """Back to equal weights. Earlier votes still pin and rule out, but teach no more."""
    equal = {name: getattr(WeightSet(), name) for name in _LEARNED}
    _control(officer, WeightSet.Cause.RESET, **equal | {"votes_after": counters.lock(VOTES).value})


def roll_back_weights(*, officer: User, to: WeightSet) -> None:
    """Go back and freeze, since the same votes would at once teach the same weights again."""
    _control(
        officer, WeightSet.Cause.ROLLED_BACK, frozen=True, **{name: getattr(to, name) for name in _LEARNED}
    )


@transaction.atomic
def _control(officer: User, cause: WeightSet.Cause, **changes: Any) -> None:
    require(officer, Permission.REVIEW)
    counters.advance(VOTES)
    audit.record(officer, f"weights.{cause}", _append(cause, officer=officer, **changes))


def _append(cause: WeightSet.Cause, **changes: Any) -> WeightSet:
    before = current_weights()
    kept = {name: getattr(before, name) for name in (*_LEARNED, "frozen")}
    after = WeightSet(day=today(), cause=cause, **kept | changes)
    axes = weighted_axes()
    old, new = shares(last_move() or WeightSet(), axes), shares(after, axes)
    after.moved = any(abs(new[axis] - old[axis]) >= _NOTICEABLE_MOVE for axis in axes)
    after.save()
    return after
