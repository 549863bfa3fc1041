"""A unit's huddle, and the noticeboard, which is its version for all staff."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Unit, User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.lessons import published_lessons
from pse_reporting.events.models import Event, Kind, Lesson
from pse_reporting.events.selection import DatedBy, Selection
from pse_reporting.events.visibility import kept_from_unit, scope_of
from pse_reporting.insights.briefings.briefed_actions import BriefedAction, as_briefed_to
from pse_reporting.insights.briefings.counting import Counted
from pse_reporting.insights.briefings.good_care import good_care_to_share
from pse_reporting.insights.briefings.narrowings import AroseInUnit, SharedWithUnit
from pse_reporting.insights.periods import Period, months_on
from pse_reporting.reviews.corrective_actions.owed import TO_DO, to_check_by, to_do_by
from pse_reporting.reviews.corrective_actions.sight import actions_for_units, telling_of
from pse_reporting.reviews.models import Action

_GOOD_CATCHES = (Kind.NEAR_MISS, Kind.UNSAFE_CONDITION)
_COUNTS_ROUNDED_DOWN_TO = 5
_MONTHS_A_QUARTER = 3
_LESSON_IS_NEW_FOR = timedelta(days=30)
_DUE_SOON = timedelta(days=14)
_WEEK_BEFORE_TODAY = timedelta(days=6)


@dataclass(frozen=True)
class Huddle:
    events: Counted
    good_catches: Counted
    found_elsewhere: Counted
    good_care: QuerySet[Event]
    lessons: QuerySet[Lesson]
    actions: list[BriefedAction]
    checks: list[BriefedAction]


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
    """What was reported in the unit's last seven days, as the user may see it."""
    days = Period(today() - _WEEK_BEFORE_TODAY, today())
    week = _reported_in(days, unit)
    soon = today() + _DUE_SOON
    own = _managers_own(user, unit)
    corrective_actions = _corrective_actions_of(user, unit, own)
    return Huddle(
        events=Counted.of(replace(week, not_kinds=_GOOD_CATCHES), user),
        good_catches=Counted.of(replace(week, kinds=_GOOD_CATCHES), user),
        good_care=good_care_to_share(user, unit, days),
        found_elsewhere=Counted.of(replace(week, narrowings=(AroseInUnit(unit),)), user),
        lessons=_new_lessons(),
        actions=as_briefed_to(user, corrective_actions.filter(to_do_by(soon) | (TO_DO & Q(pk__in=own)))),
        checks=as_briefed_to(user, corrective_actions.filter(to_check_by(soon))),
    )


def noticeboard(unit: Unit) -> Noticeboard:
    """It counts a whole past quarter and rounds down, so that no count tells of any one report."""
    quarter = _last_whole_quarter()
    reported = _reported_in(quarter, unit)
    return Noticeboard(
        period=quarter,
        reports_at_least=_count_rounded_down(reported),
        good_catches_at_least=_count_rounded_down(replace(reported, kinds=_GOOD_CATCHES)),
        lessons=_new_lessons(),
    )


def _reported_in(period: Period, unit: Unit) -> Selection:
    reported = Selection(dated_by=DatedBy.REPORTED, since=period.since, until=period.until)
    return reported.narrowed(SharedWithUnit(unit))


def _count_rounded_down(selection: Selection) -> int:
    count = selection.events_for(OPERATOR).count()
    return count - count % _COUNTS_ROUNDED_DOWN_TO


def _managers_own(user: User, unit: Unit) -> QuerySet[Action]:
    """The actions that the unit's manager owns, unless they are only for other units."""
    if unit.pk not in scope_of(user).managed:
        return Action.objects.none()
    return user.owned_actions.filter(Q(units=unit) | Q(units=None))


def _corrective_actions_of(user: User, unit: Unit, own: QuerySet[Action]) -> QuerySet[Action]:
    """An action would tell of its review's events, so it is left out if one is kept from the unit."""
    for_the_unit = actions_for_units(user, Unit.objects.filter(pk=unit.pk))
    concerned = Action.objects.filter(Q(pk__in=for_the_unit) | Q(pk__in=own))
    return concerned.exclude(telling_of(kept_from_unit(unit)))


def _last_whole_quarter() -> Period:
    now = today()
    months_into_quarter = (now.month - 1) % _MONTHS_A_QUARTER
    this_quarter_start = months_on(now, -months_into_quarter)
    return Period(months_on(this_quarter_start, -_MONTHS_A_QUARTER), this_quarter_start - timedelta(days=1))


def _new_lessons() -> QuerySet[Lesson]:
    new = published_lessons().filter(published_on__gte=today() - _LESSON_IS_NEW_FOR)
    return new.order_by("-published_on", "-pk")
