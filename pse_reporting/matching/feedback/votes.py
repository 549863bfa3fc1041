"""Casting, changing and withdrawing votes. `agrees=None` withdraws."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Model, Q, QuerySet
from django.db.models.functions import Coalesce

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import log as audit
from pse_reporting.events.linking import counted_together, lock_with_linked
from pse_reporting.events.models import Event, Lesson, Report
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.matching.feedback.ballots import Shown
from pse_reporting.matching.feedback.weights import VOTES
from pse_reporting.matching.models import Vote


def votes_by(voter: User) -> QuerySet[Vote]:
    visible = visible_to(voter, uncounted=True)
    return Vote.objects.filter(voter=voter, event__in=visible, match__in=visible).order_by("-number")


def votes_on(voter: User, event: Event) -> dict[int, bool]:
    """The voter's verdict on each event that they compared with this one, from either side.

    A vote on a linked report is a vote on the event that it counts as.
    """
    ours = counted_together(event)
    votes = Vote.objects.filter(Q(event__in=ours) | Q(match__in=ours), voter=voter).order_by("number")
    sides = [Coalesce("event__duplicate_of", "event"), Coalesce("match__duplicate_of", "match")]
    counted_id = event.duplicate_of_id or event.pk
    return {
        second if first == counted_id else first: agrees
        for first, second, agrees in votes.values_list(*sides, "agrees")
        if first != second
    }


@transaction.atomic
def vote_on_match(
    *, voter: User, event: Event, match: Event, agrees: bool | None, ballot: str = ""
) -> Vote | None:
    if event == match:
        raise ValidationError("An event cannot be compared with itself.")
    pair = visible_to(voter, uncounted=True).filter(pk__in=[event.pk, match.pk])
    if pair.count() != 2:
        raise PermissionDenied
    locked = lock_with_linked(pair)  # before the counter, as setting aside does
    if agrees is not None and any(each.set_aside for each in locked):
        raise ValidationError("One of these events has been set aside, so the vote was not counted.")
    earlier = _on_pair(voter, event, match)
    shown = None if agrees is None else Shown.unsign(ballot, event, match)
    audit.record(voter, "vote.withdrawn" if agrees is None else "vote.cast", event)
    return _replace(earlier, agrees, shown, voter=voter, event=event, match=match)


@transaction.atomic
def vote_on_lesson(*, report: Report, lesson: Lesson, agrees: bool | None, ballot: str = "") -> None:
    """A vote from a receipt belongs to the receipt, whoever is signed in, and leaves no audit row."""
    shown = None if agrees is None else Shown.unsign(ballot, report, lesson)
    _replace(Vote.objects.filter(report=report, lesson=lesson), agrees, shown, report=report, lesson=lesson)


def adopt_verdict(*, voter: User, event: Event, match: Event, agrees: bool, shown: Shown) -> None:
    """Count a judgement that was made elsewhere. A vote that the person cast themself stands."""
    earlier = _on_pair(voter, event, match)
    if not earlier.exists():
        _replace(earlier, agrees, shown, voter=voter, event=event, match=match)


def _on_pair(voter: User, event: Event, match: Event) -> QuerySet[Vote]:
    ours = counted_together(event)
    theirs = counted_together(match)
    from_either_side = Q(event__in=ours, match__in=theirs) | Q(event__in=theirs, match__in=ours)
    return Vote.objects.filter(from_either_side, voter=voter)


def _replace(earlier: QuerySet[Vote], agrees: bool | None, shown: Shown | None, **pair: Model) -> Vote | None:
    number = counters.advance(VOTES)  # its lock also puts the two requests of a double click in line
    earlier.delete()
    if agrees is None or shown is None:
        return None
    return Vote.objects.create(
        agrees=agrees, scores=shown.scores, measure=shown.measure, day=today(), number=number, **pair
    )
