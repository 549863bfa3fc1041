"""Whether a fix held: the events that a corrective action should prevent, before and after it was done."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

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
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term

PERIOD = timedelta(days=30)
PERIODS_BEFORE = 24
PERIODS_AFTER = 24
_ENOUGH_REPORTS_A_PERIOD = 10
_ONE_DAY = timedelta(days=1)
_COUNTS_A_QUERY = 200  # databases limit a query's columns
_EVIDENCE_ORDER = list(Verdict)
_CASES_AN_EVENT = 30


class BarRole(StrEnum):
    BEFORE = "before"
    LEFT_OUT = "left-out"  # The rise that prompts a review tends to fall by itself.
    AFTER = "after"


@dataclass(frozen=True)
class Bar:
    first: date
    last: date
    role: BarRole
    counts: Period


@dataclass(frozen=True)
class _Calendar:
    """Numbered periods. Period 0 starts on the day after the action was done."""

    start: date
    first_left_out: int

    def number_of(self, day: date) -> int:
        return (day - self.start) // PERIOD

    def first_day_of(self, number: int) -> date:
        return self.start + number * PERIOD

    def role_of(self, number: int) -> BarRole:
        if number >= 0:
            return BarRole.AFTER
        return BarRole.BEFORE if number < self.first_left_out else BarRole.LEFT_OUT

    def judged_numbers(self) -> range:
        """The period that is still running is not judged."""
        first = self.first_left_out + PERIODS_LEFT_OUT - PERIODS_BEFORE
        return range(first, min(self.number_of(today()), PERIODS_AFTER))

    def count_by_period(self, events: QuerySet[Event]) -> Counter[int]:
        counts: Counter[int] = Counter()
        for day, count in events.order_by().values_list("day").annotate(Count("pk")):
            counts[self.number_of(day)] += count
        return counts


@dataclass(frozen=True)
class Outcome:
    effect: Effect
    bars: list[Bar]


def events_since(actions: Iterable[Action], viewer: Actor) -> Counter[int]:
    """By action, how many events that it should prevent came after it was done."""
    terms = catalogue()
    done = [action for action in actions if action.done_on and action.terms.all()]
    counts: Counter[int] = Counter()
    for start in range(0, len(done), _COUNTS_A_QUERY):
        counts.update(_count_events_since(done[start : start + _COUNTS_A_QUERY], viewer, terms))
    return counts


def _count_events_since(actions: list[Action], viewer: Actor, terms: Catalogue) -> dict[int, int]:
    """In one query, with a column for each action."""
    all_terms: set[Term] = set()
    columns = {}
    for action in actions:
        all_terms.update(terms.current(term.pk) for term in action.terms.all())
        columns[str(action.pk)] = Count("pk", filter=Q(day__gt=action.done_on) & aim_of(action, terms))
    counts = visible_to(viewer).filter(tagged_under(all_terms, terms)).aggregate(**columns)
    return {action.pk: counts[str(action.pk)] for action in actions}


def outcome_of(action: Action, viewer: Actor) -> Outcome | None:
    """None until the action is done and says which events it should prevent."""
    if not action.terms.all() or not action.done_on:
        return None
    start = action.done_on + _ONE_DAY
    left_out_from = min(action.review.started_on, action.done_on) - PERIODS_LEFT_OUT * PERIOD
    calendar = _Calendar(start, first_left_out=(left_out_from - start) // PERIOD)
    bars = _bars(action, viewer, calendar)
    before = [bar.counts for bar in bars if bar.role == BarRole.BEFORE]
    after = [bar.counts for bar in bars if bar.role == BarRole.AFTER]
    return Outcome(judge_fix(before, after), bars)


def _bars(action: Action, viewer: Actor, calendar: _Calendar) -> list[Bar]:
    numbers = calendar.judged_numbers()
    events = visible_to(viewer).filter(
        day__gte=calendar.first_day_of(numbers.start), day__lt=calendar.first_day_of(numbers.stop)
    )
    aimed_at = calendar.count_by_period(should_prevent(action, events))
    # The units' own reporting is the better yardstick, where there is enough of it.
    reports = calendar.count_by_period(events.filter(unit__in=action.units.all()))
    if (reports - aimed_at).total() < _ENOUGH_REPORTS_A_PERIOD * len(numbers):
        reports = calendar.count_by_period(events)

    first_with_reports = min(reports, default=0)
    bars = []
    for number in numbers:
        if number >= first_with_reports:
            bar = Bar(
                first=calendar.first_day_of(number),
                last=calendar.first_day_of(number + 1) - _ONE_DAY,
                role=calendar.role_of(number),
                counts=Period(aimed_at[number], reports[number] - aimed_at[number]),
            )
            bars.append(bar)
    return bars


def reviewed_actions(actor: Actor) -> QuerySet[Action]:
    return Action.objects.filter(review__in=reviews_visible_to(actor)).select_related("review", "owner")


def tried_after(user: User, events: Collection[Event], terms: Collection[Term] = ()) -> list[Action]:
    """The actions that were decided after these events, or against these terms, with the best first."""
    subjects = [term for term in terms if term.axis.kind == AxisKind.SUBJECT]
    actions = reviewed_actions(user).filter(Q(review__events__in=events) | Q(terms__in=subjects))
    return sorted(actions.distinct(), key=_best_first)


def _best_first(action: Action) -> tuple[bool, int, int, bool]:
    """Evidence that it worked counts for more than strength. Dropped actions come last."""
    evidence = _EVIDENCE_ORDER.index(Verdict(action.verdict))
    return action.dropped, evidence, -action.strength, not action.done_on


def cases_like(user: User, events: Iterable[Event]) -> list[Event]:
    cases = []
    for event in events:
        similar = similar_to_event(user, event, Options(top=_CASES_AN_EVENT))
        cases += [case.event for case in similar.precedents]
    return cases
