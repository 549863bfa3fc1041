"""The worker's learning of the weights from votes."""

from django.db import transaction

from pse_reporting.events.models import Kind
from pse_reporting.jobs import counters
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.feedback.weights import VOTES, current_weights, put_in_force, starting_weights
from pse_reporting.matching.models import Vote, WeightSet
from similarity.learning import Judgement, check_on_held_out, learn_weights


def update_weights() -> None:
    work_through("weights", _number_of_last_vote, _learn_up_to)


def _number_of_last_vote() -> int:
    return counters.value(VOTES)


def _learn_up_to(start: int, end: int) -> int:
    """The weights are learned from all the votes at once, so there is only ever one slice."""
    before = current_weights()
    if not before.frozen:
        _relearn(before)
    return end


def _relearn(before: WeightSet) -> None:
    judgements = _judgements_after(before.votes_after)
    if not judgements and not before.weights:
        return
    learned = _learned_from(judgements)
    learned.votes_after = before.votes_after
    with transaction.atomic():
        counters.lock(VOTES)
        # An officer who has stepped in during the learning prevails.
        if current_weights().pk == before.pk:
            put_in_force(learned)


def _judgements_after(vote_number: int) -> list[Judgement]:
    """A vote on an event that was since set aside, or found to be good care, says nothing of real events."""
    votes = (
        Vote.objects.filter(number__gt=vote_number, needs_rescoring=False)
        .exclude(scores={})
        .exclude(event__set_aside__gt="")
        .exclude(match__set_aside__gt="")
        .exclude(report__event__set_aside__gt="")
        .exclude(event__kind=Kind.GOOD_CARE)
        .exclude(match__kind=Kind.GOOD_CARE)
        .order_by("number")
    )
    return [Judgement(*vote) for vote in votes.values_list("voter", "scores", "agrees")]


def _learned_from(judgements: list[Judgement]) -> WeightSet:
    defaults = starting_weights()
    signed_in_voters = {judgement.voter for judgement in judgements if judgement.voter is not None}
    learned = WeightSet(
        cause=WeightSet.Cause.LEARNED,
        weights=learn_weights(defaults, judgements),
        votes=len(judgements),
        voters=len(signed_in_voters),
    )
    held_out = check_on_held_out(defaults, judgements)
    if held_out:
        learned.held_out_learned = held_out.learned
        learned.held_out_equal = held_out.default
    return learned
