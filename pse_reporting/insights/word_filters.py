"""Narrowing a selection by several drugs, by who was affected or by weekday, as a question in words may."""

from dataclasses import dataclass

from django.db.models import Q

from patterns.named_days import WEEKDAYS
from pse_reporting.events.models import Affected, Person
from pse_reporting.events.selection import Narrowing
from pse_reporting.insights.filters import Mentioning

LIST_SEPARATOR = ";"


@dataclass(frozen=True)
class MentioningAny(Narrowing):
    names: tuple[str, ...]

    def condition(self) -> Q:
        return _mentioning_any(self.names)

    def phrase(self) -> str:
        return f"that mention {_either(self.names)}"

    def parameter(self) -> tuple[str, str]:
        return "any_mentions", LIST_SEPARATOR.join(self.names)


@dataclass(frozen=True)
class MentioningNone(Narrowing):
    names: tuple[str, ...]

    def condition(self) -> Q:
        return ~_mentioning_any(self.names)

    def phrase(self) -> str:
        return f"that do not mention {_either(self.names)}"

    def parameter(self) -> tuple[str, str]:
        return "not_mentions", LIST_SEPARATOR.join(self.names)


@dataclass(frozen=True)
class Affecting(Narrowing):
    whom: tuple[str, ...]

    def condition(self) -> Q:
        return _affecting(self.whom)

    def phrase(self) -> str:
        return f"that affected {_any_of_whom(self.whom)}"

    def parameter(self) -> tuple[str, str]:
        return "affected", LIST_SEPARATOR.join(self.whom)


@dataclass(frozen=True)
class NotAffecting(Narrowing):
    """An event that does not say whom it affected is kept."""

    whom: tuple[str, ...]

    def condition(self) -> Q:
        return ~_affecting(self.whom)

    def phrase(self) -> str:
        return f"other than those that affected {_any_of_whom(self.whom)}"

    def parameter(self) -> tuple[str, str]:
        return "not_affected", LIST_SEPARATOR.join(self.whom)


@dataclass(frozen=True)
class OnWeekdays(Narrowing):
    weekdays: tuple[str, ...]

    def condition(self) -> Q:
        return Q(occurred_on__iso_week_day__in=[WEEKDAYS.index(weekday) + 1 for weekday in self.weekdays])

    def phrase(self) -> str:
        return f"on a {' or '.join(weekday.capitalize() for weekday in self.weekdays)}"

    def parameter(self) -> tuple[str, str]:
        return "weekdays", LIST_SEPARATOR.join(self.weekdays)


def _affecting(whom: tuple[str, ...]) -> Q:
    """An event with several people affected each of them."""
    return Q(affected__in=whom) | Q(pk__in=Person.objects.filter(role__in=whom).values("event"))


def _mentioning_any(names: tuple[str, ...]) -> Q:
    condition = Q()
    for name in names:
        condition |= Mentioning(name).condition()
    return condition


def _either(names: tuple[str, ...]) -> str:
    return " or ".join(f"“{name}”" for name in names)


def _any_of_whom(whom: tuple[str, ...]) -> str:
    return " or ".join(Affected(each).label.lower() for each in whom)
