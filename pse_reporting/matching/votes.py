"""Casting, changing and withdrawing votes. `agrees=None` withdraws."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Model, Q, QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import log as audit
from pse_reporting.events.models import Event, Lesson, Report
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.matching.ballots import Shown
from pse_reporting.matching.models import Vote
from pse_reporting.matching.weights import VOTES


def votes_by(voter: User) -> QuerySet[Vote]:
    visible = visible_to(voter)
    return Vote.objects.filter(voter=voter, event__in=visible, match__in=visible).order_by("-number")


def votes_on(voter: User, event: Event) -> dict[int, bool]:
    """The voter's verdict on each event that they compared with this one, from either side."""
    votes = Vote.objects.filter(Q(event=event) | Q(match=event), voter=voter)
    return {
        second if first == event.pk else first: agrees
        for first, second, agrees in votes.values_list("event", "match", "agrees")
    }


@transaction.atomic
def vote_on_match(
    *, voter: User, event: Event, match: Event, agrees: bool | None, ballot: str = ""
) -> Vote | None:
    if event == match:
        raise ValidationError("An event cannot be compared with itself.")
    if visible_to(voter).filter(pk__in=[event.pk, match.pk]).count() != 2:
        raise PermissionDenied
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
    return Vote.objects.filter(voter=voter, event__in=[event, match], match__in=[event, match])


def _replace(earlier: QuerySet[Vote], agrees: bool | None, shown: Shown | None, **pair: Model) -> Vote | None:
    number = counters.advance(VOTES)  # its lock also puts the two requests of a double click in line
    earlier.delete()
    if agrees is None or shown is None:
        return None
    return Vote.objects.create(
        agrees=agrees, scores=shown.scores, measure=shown.measure, day=today(), number=number, **pair
    )
