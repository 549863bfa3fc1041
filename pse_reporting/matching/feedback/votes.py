"""Casting, changing and withdrawing votes."""

from collections import defaultdict
from collections.abc import Collection

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Coalesce

from pse_reporting.accounts.models import User, today
from pse_reporting.audit import log as audit
from pse_reporting.events.linking import counted_together, lock_with_linked
from pse_reporting.events.models import Event, Lesson, Report
from pse_reporting.events.visibility import visible_to
from pse_reporting.jobs import counters
from pse_reporting.matching.feedback.ballots import Ballot
from pse_reporting.matching.feedback.weights import VOTES
from pse_reporting.matching.models import Vote


def votes_by(voter: User) -> QuerySet[Vote]:
    """The voter's votes on events that they can still see, the newest first."""
    visible = visible_to(voter, uncounted=True)
    return Vote.objects.filter(voter=voter, event__in=visible, match__in=visible).order_by("-number")


def votes_on(voter: User, event: Event) -> dict[int, bool]:
    """The voter's verdict on each event that they compared with this one, from either side.

    A vote on a linked report is a vote on the event that it counts as.
    """
    return votes_on_each(voter, [event])[event.pk]


def votes_on_each(voter: User, events: Collection[Event]) -> dict[int, dict[int, bool]]:
    """The same for several events, by their ids, in one query."""
    counted_ids = {event.pk: event.duplicate_of_id or event.pk for event in events}
    linked = Event.objects.filter(Q(pk__in=counted_ids.values()) | Q(duplicate_of__in=counted_ids.values()))
    # A union finds each side by its index, where `OR` would read all of the voter's votes.
    on_either_side = (
        Vote.objects.filter(event__in=linked)
        .values("pk")
        .union(Vote.objects.filter(match__in=linked).values("pk"))
    )
    votes = Vote.objects.filter(pk__in=on_either_side, voter=voter).order_by("number")
    counted_pairs = votes.values_list(
        Coalesce("event__duplicate_of", "event"), Coalesce("match__duplicate_of", "match"), "agrees"
    )
    verdicts: dict[int, dict[int, bool]] = defaultdict(dict)
    for event_id, match_id, agrees in counted_pairs:
        if event_id != match_id:
            verdicts[event_id][match_id] = agrees
            verdicts[match_id][event_id] = agrees
    return {event_id: verdicts[counted_id] for event_id, counted_id in counted_ids.items()}


@transaction.atomic
def vote_on_match(
    *, voter: User, event: Event, match: Event, agrees: bool | None, ballot: str = ""
) -> Vote | None:
    """Replace the voter's vote on two events, or withdraw it if `agrees` is None."""
    if event == match:
        raise ValidationError("An event cannot be compared with itself.")
    pair = visible_to(voter, uncounted=True).filter(pk__in=[event.pk, match.pk])
    if pair.count() != 2:
        raise PermissionDenied
    # Setting aside also locks the events before the counter of votes, so the two cannot deadlock.
    locked_events = lock_with_linked(pair)
    earlier = _votes_on_pair(voter, event, match)
    if agrees is None:
        audit.record(voter, "vote.withdrawn", event)
        _withdraw(earlier)
        return None

    if any(locked.set_aside for locked in locked_events):
        raise ValidationError("One of these events has been set aside, so the vote was not counted.")
    if any(locked.is_good_care for locked in locked_events):
        raise ValidationError("One of these is good care, so the vote was not counted.")
    shown = Ballot.unsign(ballot, event, match)
    audit.record(voter, "vote.cast", event)
    vote = Vote(voter=voter, event=event, match=match, agrees=agrees)
    _cast(vote, shown, replacing=earlier)
    return vote


@transaction.atomic
def vote_on_lesson(*, report: Report, lesson: Lesson, agrees: bool | None, ballot: str = "") -> None:
    """Replace a receipt's vote on a lesson, or withdraw it if `agrees` is None.

    The vote belongs to the receipt, whoever is signed in, and leaves no audit row.
    """
    earlier = Vote.objects.filter(report=report, lesson=lesson)
    if agrees is None:
        _withdraw(earlier)
    else:
        shown = Ballot.unsign(ballot, report, lesson)
        _cast(Vote(report=report, lesson=lesson, agrees=agrees), shown, replacing=earlier)


def adopt_verdict(*, voter: User, event: Event, match: Event, agrees: bool, shown: Ballot) -> None:
    """Count a judgement that was made elsewhere. A vote that the person cast themself stands.

    It is scored again before it teaches anything, since `shown` may be from before an upgrade.
    """
    earlier = _votes_on_pair(voter, event, match)
    if not earlier.exists():
        vote = Vote(voter=voter, event=event, match=match, agrees=agrees, needs_rescoring=True)
        _cast(vote, shown, replacing=earlier)


def _votes_on_pair(voter: User, event: Event, match: Event) -> QuerySet[Vote]:
    one_side = counted_together(event)
    opposite_side = counted_together(match)
    this_way = Q(event__in=one_side, match__in=opposite_side)
    that_way = Q(event__in=opposite_side, match__in=one_side)
    return Vote.objects.filter(this_way | that_way, voter=voter)


def _cast(vote: Vote, shown: Ballot, *, replacing: QuerySet[Vote]) -> None:
    # The counter's lock also puts the two requests of a double click in line.
    vote.number = counters.advance(VOTES)
    replacing.delete()
    vote.scores = shown.scores
    vote.measure = shown.measure
    vote.day = today()
    vote.save()


def _withdraw(votes: QuerySet[Vote]) -> None:
    counters.advance(VOTES)
    votes.delete()
