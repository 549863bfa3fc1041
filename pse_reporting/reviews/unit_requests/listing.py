"""Who sees what was asked of a unit, and what is still owed."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Unit, User
from pse_reporting.events.models import Lesson
from pse_reporting.events.visibility import scope_of, units_in_scope
from pse_reporting.reviews.unit_requests.models import Subject, UnitRequest

# Nobody owes an answer on a closed alert, on a lesson that has been withdrawn, or for a closed unit.
IS_OWED = (
    UnitRequest.IS_UNFINISHED
    & Q(unit__is_open=True)
    & (Q(safety_alert__isnull=False, safety_alert__closed_on=None) | Q(lesson__published_on__isnull=False))
)


@dataclass(frozen=True)
class Answers:
    """Those of one alert or lesson that a reader may see."""

    requests: Sequence[UnitRequest]

    @property
    def finished_count(self) -> int:
        return sum(request.is_finished for request in self.requests)

    @property
    def next_due_on(self) -> date | None:
        return min((request.due_on for request in self.requests if request.is_awaited), default=None)


def about(subject: Subject) -> dict[str, Subject]:
    """The field of a request that points at this subject, with the subject."""
    return {"lesson" if isinstance(subject, Lesson) else "safety_alert": subject}


def requests_visible_to(user: User) -> QuerySet[UnitRequest]:
    """Those of the units that they manage or oversee. They may answer any of them."""
    is_withdrawn = Q(lesson__isnull=False, lesson__published_on=None)
    requests = UnitRequest.objects.filter(unit__in=units_in_scope(user))
    return requests if scope_of(user).is_officer else requests.exclude(is_withdrawn)


def answers_to(user: User, subject: Subject) -> Answers:
    """The units that have not finished come first."""
    requests = requests_visible_to(user).filter(**about(subject)).select_related("unit__site", "answered_by")
    return Answers(sorted(requests, key=lambda request: (not request.is_awaited, request.unit.name)))


def owed_by_own_units(user: User) -> QuerySet[UnitRequest]:
    """What this person must answer as a manager."""
    managed = scope_of(user).managed
    if not managed:
        return UnitRequest.objects.none()
    return UnitRequest.objects.filter(IS_OWED, unit__in=managed).select_related(
        "unit", "safety_alert", "lesson"
    )


def units_to_send_to(officer: User) -> QuerySet[Unit]:
    scope = scope_of(officer)
    units = Unit.objects.filter(is_open=True)
    return units if scope.everything else units.filter(pk__in=list(filter(None, scope.overseen)))
