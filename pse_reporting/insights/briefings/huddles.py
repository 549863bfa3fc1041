"""A unit's huddle, and the noticeboard, which is its version for all staff."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event, Kind, Lesson
from pse_reporting.events.visibility import kept_from_unit, visible_to
from pse_reporting.insights.periods import Period, months_on
from pse_reporting.limits import EVENTS_A_BRIEFING
from pse_reporting.reviews.corrective_actions.sight import reviewed_actions
from pse_reporting.reviews.investigations.sight import reviews_drawing_on
from pse_reporting.reviews.models import Action

_GOOD_CATCHES = (Kind.NEAR_MISS, Kind.UNSAFE_CONDITION)
_COUNTS_ROUNDED_DOWN_TO = 5
_MONTHS_A_QUARTER = 3
_LESSON_IS_NEW_FOR = timedelta(days=30)
_DUE_SOON = timedelta(days=14)
_WEEK_BEFORE_TODAY = timedelta(days=6)


@dataclass(frozen=True)
class Huddle:
    events: QuerySet[Event]
    good_catches: QuerySet[Event]
    lessons: QuerySet[Lesson]
    actions: QuerySet[Action]


@dataclass(frozen=True)
class Noticeboard:
    period: Period
    reports_at_least: int
    good_catches_at_least: int
    lessons: QuerySet[Lesson]

    @property
    def counts_in_words(self) -> str:
        if not self.reports_at_least:
            return f"fewer than {_COUNTS_ROUNDED_DOWN_TO} reports from here"
        reports = f"at least {self.reports_at_least} reports from here"
        if not self.good_catches_at_least:
            return reports
        return f"{reports}, and at least {self.good_catches_at_least} were good catches"


def huddle(user: User, unit: Unit) -> Huddle:
    """The unit's last seven days, as the user may see them."""
    events = _fit_for_a_room_with_the_manager(unit, visible_to(user).filter(unit=unit))
    week_start = today() - _WEEK_BEFORE_TODAY
    happened_this_week = Q(day__gte=week_start)
    reported_this_week = Q(filed_on__gte=week_start, batch=None)
    recent = newest_first(with_details(events.filter(happened_this_week | reported_this_week)))
    return Huddle(
        events=recent.exclude(kind__in=_GOOD_CATCHES)[:EVENTS_A_BRIEFING],
        good_catches=recent.filter(kind__in=_GOOD_CATCHES)[:EVENTS_A_BRIEFING],
        lessons=_new_lessons(),
        actions=_corrective_actions_due(user, unit, events),
    )


def noticeboard(unit: Unit) -> Noticeboard:
    """It counts a whole past quarter and rounds down, so that no count tells of any one report."""
    quarter = _last_whole_quarter()
    events = _fit_for_a_room_with_the_manager(unit, visible_to(OPERATOR))
    filed = events.filter(unit=unit, filed_on__range=(quarter.since, quarter.until))
    return Noticeboard(
        period=quarter,
        reports_at_least=_count_rounded_down(filed),
        good_catches_at_least=_count_rounded_down(filed.filter(kind__in=_GOOD_CATCHES)),
        lessons=_new_lessons(),
    )


def _fit_for_a_room_with_the_manager(unit: Unit, events: QuerySet[Event]) -> QuerySet[Event]:
    """Leave out what is kept from the manager, even for an officer who may see it."""
    return events.exclude(pk__in=kept_from_unit(unit))


def _without_those_about_kept_events(unit: Unit, corrective_actions: QuerySet[Action]) -> QuerySet[Action]:
    """A corrective action would tell of the events of its review."""
    return corrective_actions.exclude(review__in=reviews_drawing_on(kept_from_unit(unit)))


def _count_rounded_down(events: QuerySet[Event]) -> int:
    count = events.count()
    return count - count % _COUNTS_ROUNDED_DOWN_TO


def _corrective_actions_due(user: User, unit: Unit, its_events: QuerySet[Event]) -> QuerySet[Action]:
    due = reviewed_actions(user).filter(done_on=None, dropped=False, due_on__lte=today() + _DUE_SOON)
    names_the_unit = Q(units=unit)
    follows_one_of_its_events = Q(units=None, review__events__in=its_events)
    shareable = _without_those_about_kept_events(unit, due)
    return shareable.filter(names_the_unit | follows_one_of_its_events).distinct()


def _last_whole_quarter() -> Period:
    now = today()
    months_into_quarter = (now.month - 1) % _MONTHS_A_QUARTER
    this_quarter_start = months_on(now, -months_into_quarter)
    return Period(months_on(this_quarter_start, -_MONTHS_A_QUARTER), this_quarter_start - timedelta(days=1))


def _new_lessons() -> QuerySet[Lesson]:
    new = published_lessons().filter(published_on__gte=today() - _LESSON_IS_NEW_FOR)
    return new.order_by("-published_on", "-pk")
