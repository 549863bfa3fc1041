"""What became of actions: the events that they should prevent, before and after, and recurrences."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Q, QuerySet

from ontology import AxisKind
from patterns.fixes import PERIODS_LEFT_OUT, Effect, Period, Verdict, judge_fix
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.listing import tagged_under
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.search.similar import Options, similar_to_event
from pse_reporting.reviews.corrective_actions.aims import aim_of, should_prevent
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

PERIOD = timedelta(days=30)
PERIODS_BEFORE, PERIODS_AFTER = 24, 24
_ENOUGH_REPORTS_A_PERIOD = 10
_COUNTS_A_QUERY = 200  # databases limit a query's columns
_EVIDENCE_ORDER = list(Verdict)


@dataclass(frozen=True)
class Bar:
    first: date
    last: date
    role: str  # "before", "left-out" or "after"
    counts: Period


@dataclass(frozen=True)
class Outcome:
    effect: Effect
    bars: list[Bar]


def events_since(actions: Iterable[Action], viewer: Actor) -> Counter[int]:
    """By action, how many events that it should prevent came after it was done."""
    terms, counts = catalogue(), Counter[int]()
    done = [action for action in actions if action.done_on and action.terms.all()]
    for start in range(0, len(done), _COUNTS_A_QUERY):
        part = done[start : start + _COUNTS_A_QUERY]
        aimed_at = tagged_under({terms.current(t.pk) for action in part for t in action.terms.all()}, terms)
        counted = (
            visible_to(viewer)
            .filter(aimed_at)
            .aggregate(
                **{str(a.pk): Count("pk", filter=Q(day__gt=a.done_on) & aim_of(a, terms)) for a in part}
            )
        )
        counts.update({int(pk): count for pk, count in counted.items()})
    return counts


def outcome_of(action: Action, viewer: Actor) -> Outcome | None:
    """Periods count from the day the action was done. The unfinished one is not judged."""
    if not action.terms.all() or not action.done_on:
        return None
    start = action.done_on + timedelta(days=1)
    left_out_from = min(action.review.started_on, action.done_on) - PERIODS_LEFT_OUT * PERIOD
    gap = -((left_out_from - start) // PERIOD)
    numbers = range(-gap - PERIODS_BEFORE + PERIODS_LEFT_OUT, min((today() - start) // PERIOD, PERIODS_AFTER))
    events = visible_to(viewer).filter(
        day__gte=start + numbers.start * PERIOD, day__lt=start + numbers.stop * PERIOD
    )

    def by_period(chosen: QuerySet[Event]) -> Counter[int]:
        counts: Counter[int] = Counter()
        for day, count in chosen.order_by().values_list("day").annotate(Count("pk")):
            counts[(day - start) // PERIOD] += count
        return counts

    # The units' own reporting is the better yardstick, where there is enough of it.
    wanted = by_period(should_prevent(action, events))
    reports = by_period(events.filter(unit__in=action.units.all()))
    if (reports - wanted).total() < _ENOUGH_REPORTS_A_PERIOD * len(numbers):
        reports = by_period(events)
    bars = [
        Bar(
            start + n * PERIOD,
            start + (n + 1) * PERIOD - timedelta(days=1),
            "after" if n >= 0 else "before" if n < -gap else "left-out",
            Period(wanted[n], reports[n] - wanted[n]),
        )
        for n in numbers
        if n >= min(reports, default=0)
    ]
    before, after = ([bar.counts for bar in bars if bar.role == role] for role in ("before", "after"))
    return Outcome(judge_fix(before, after), bars)


def reviewed_actions(actor: Actor) -> QuerySet[Action]:
    return Action.objects.filter(review__in=reviews_visible_to(actor)).select_related("review", "owner")


def tried_after(user: User, events: Collection[Event], terms: Collection[Term] = ()) -> list[Action]:
    """What was decided after these events, or against these terms: the best evidence first,
    then the strongest."""
    actions = (
        reviewed_actions(user)
        .filter(
            Q(review__events__in=events) | Q(terms__in=[t for t in terms if t.axis.kind == AxisKind.SUBJECT])
        )
        .distinct()
    )
    return sorted(
        actions,
        key=lambda a: (a.dropped, _EVIDENCE_ORDER.index(Verdict(a.verdict)), -a.strength, not a.done_on),
    )


def cases_like(user: User, events: Iterable[Event]) -> list[Event]:
    return [
        case.event for event in events for case in similar_to_event(user, event, Options(top=30)).precedents
    ]
