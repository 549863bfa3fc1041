"""A unit's huddle, and its version for all staff."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event, Kind, Lesson
from pse_reporting.events.visibility import kept_from_managers, published_lessons, visible_to
from pse_reporting.insights.periods import Period, months_on
from pse_reporting.reviews.corrective_actions.effects import reviewed_actions
from pse_reporting.reviews.investigations.sight import reviews_drawing_on
from pse_reporting.reviews.models import Action

STEP = 5
GOOD_CATCHES = (Kind.NEAR_MISS, Kind.UNSAFE_CONDITION)
MOST_LISTED = 200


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
        recent.exclude(kind__in=GOOD_CATCHES)[:MOST_LISTED],
        recent.filter(kind__in=GOOD_CATCHES)[:MOST_LISTED],
        _new_lessons(),
        due.filter(Q(units=unit) | Q(units=None, review__events__in=here)).distinct(),
    )
