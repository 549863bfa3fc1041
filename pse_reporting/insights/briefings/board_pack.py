"""A unit's huddle, its version for all staff, and the board pack."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet

from ontology import AxisKind
from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import OPERATOR, Permission, require
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import SERIOUS_HARMS, Event, Kind, Lesson
from pse_reporting.events.visibility import kept_from_managers, published_lessons, visible_to
from pse_reporting.insights.clusters.seen_clusters import SeenCluster, clusters_visible_to
from pse_reporting.insights.periods import Period, months_on
from pse_reporting.insights.trends.breakdowns import Breakdown, breakdown
from pse_reporting.insights.trends.series import Trend, count_trend, wait_trend
from pse_reporting.reviews.corrective_actions.effects import Outcome, outcome_of, reviewed_actions
from pse_reporting.reviews.investigations.sight import reviews_drawing_on
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

STEP = 5
GOOD_CATCHES = (Kind.NEAR_MISS, Kind.UNSAFE_CONDITION)
_MOST_LISTED = 200


@dataclass(frozen=True)
class Noticeboard:
    period: Period
    reports_at_least: int
    good_catches_at_least: int
    lessons: QuerySet[Lesson]


@dataclass(frozen=True)
class Huddle:
    events: QuerySet[Event]
    good_catches: QuerySet[Event]
    lessons: QuerySet[Lesson]
    actions: QuerySet[Action]


def _new_lessons() -> QuerySet[Lesson]:
    return (
        published_lessons()
        .order_by("-published_on", "-pk")
        .filter(published_on__gte=today() - timedelta(days=30))
    )


def noticeboard(unit: Unit) -> Noticeboard:
    """For all staff: the last whole quarter, rounded down, so that no count tells of one report."""
    start = months_on(today(), -((today().month - 1) % 3) - 3)
    quarter = Period(start, months_on(start, 3) - timedelta(days=1))
    shareable = visible_to(OPERATOR).exclude(pk__in=kept_from_managers())
    filed = shareable.filter(unit=unit, filed_on__range=(quarter.since, quarter.until))
    reports, catches = (
        events.count() // STEP * STEP for events in (filed, filed.filter(kind__in=GOOD_CATCHES))
    )
    return Noticeboard(quarter, reports, catches, _new_lessons())


def huddle(user: User, unit: Unit) -> Huddle:
    week = today() - timedelta(days=6)
    # What the reporter kept from the manager is not for a room that the manager is in.
    here = visible_to(user).filter(unit=unit).exclude(pk__in=kept_from_managers())
    recent = newest_first(with_details(here.filter(Q(day__gte=week) | Q(filed_on__gte=week, batch=None))))
    due = reviewed_actions(user).filter(done_on=None, dropped=False, due_on__lte=today() + timedelta(days=14))
    due = due.exclude(review__in=reviews_drawing_on(kept_from_managers()))
    return Huddle(
        recent.exclude(kind__in=GOOD_CATCHES)[:_MOST_LISTED],
        recent.filter(kind__in=GOOD_CATCHES)[:_MOST_LISTED],
        _new_lessons(),
        due.filter(Q(units=unit) | Q(units=None, review__events__in=here)).distinct(),
    )


@dataclass(frozen=True)
class Fix:
    action: Action
    outcome: Outcome

    @property
    def in_words(self) -> str:
        return Action(verdict=self.outcome.effect.verdict).verdict_in_words


@dataclass(frozen=True)
class BoardPack:
    period: Period
    trend: Trend
    serious_trend: Trend
    closing: Trend
    breakdown: Breakdown
    serious_count: int
    serious: QuerySet[Event]
    clusters: list[SeenCluster]
    overdue: QuerySet[Action]
    fixes: list[Fix]

    @property
    def serious_with_terms(self) -> list[tuple[Event, list[Term]]]:
        """Terms and not text, which could name someone to the board."""
        terms = catalogue()
        tagged = ((event, map(terms.current, event.term_ids())) for event in self.serious)
        return [
            (event, [term for term in own if term.axis.kind == AxisKind.SUBJECT]) for event, own in tagged
        ]


def board_pack(officer: User, period: Period) -> BoardPack:
    """The trends reach back two years, to set the period against them. Actions stand as they do today."""
    require(officer, Permission.REVIEW)
    events = visible_to(officer)
    serious = events.filter(harm__in=SERIOUS_HARMS)
    longer = Period.of(events, until=period.until)
    longer = Period(min(longer.since, period.since), longer.until)
    actions = reviewed_actions(officer).filter(dropped=False)
    found = clusters_visible_to(officer).filter(found_on__lte=period.until, growing_on__gte=period.since)
    return BoardPack(
        period,
        count_trend(events, longer),
        count_trend(serious, longer),
        wait_trend(events, "closed", longer),
        breakdown(period.within(events)),
        period.within(serious).count(),
        with_details(period.within(serious)).order_by("-priority", "day")[:_MOST_LISTED],
        [SeenCluster(officer, cluster) for cluster in found],
        actions.filter(done_on=None, due_on__lt=today()),
        [
            Fix(action, outcome)
            for action in actions.filter(done_on__range=(longer.since, period.until)).order_by("-done_on")
            if (outcome := outcome_of(action, officer))
        ],
    )
