"""Who may see which events. Every read of events starts from `visible_to`."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Role, Unit, User
from pse_reporting.accounts.permissions import Operator, Visitor
from pse_reporting.events.models import Event, Identity, Lesson, Report


@dataclass(frozen=True)
class Scope:
    everything: bool = False
    # Events with no unit go to every officer, so that none goes nowhere.
    overseen: frozenset[int | None] = frozenset()
    managed: frozenset[int] = frozenset()

    def oversees(self, event: Event) -> bool:
        """Whether the event is seen as an officer sees it."""
        return self.everything or event.unit_id in self.overseen


def scope_of(visitor: Visitor) -> Scope:
    if isinstance(visitor, Operator):
        return Scope(everything=True)
    if not isinstance(visitor, User) or not visitor.is_active:
        return Scope()
    grants = list(visitor.grants.all())
    sites = [grant.site_id for grant in grants if grant.role == Role.OFFICER]
    if None in sites:
        return Scope(everything=True)
    overseen = [None, *Unit.objects.filter(site__in=sites).values_list("pk", flat=True)] if sites else []
    return Scope(False, frozenset(overseen), frozenset(grant.unit_id for grant in grants if grant.unit_id))


def visible_to(visitor: Visitor) -> QuerySet[Event]:
    scope = scope_of(visitor)
    return _overseen(scope) if scope.everything else _overseen(scope) | _managed(scope)


def overseen_by(visitor: Visitor) -> QuerySet[Event]:
    return _overseen(scope_of(visitor))


def _published() -> QuerySet[Event]:
    return Event.objects.filter(Q(batch=None) | Q(batch__published=True))


def _overseen(scope: Scope) -> QuerySet[Event]:
    if scope.everything:
        return _published()
    if not scope.overseen:
        return Event.objects.none()
    return _published().filter(Q(unit=None) | Q(unit__in=scope.overseen - {None}))


def _managed(scope: Scope) -> QuerySet[Event]:
    return _published().filter(unit__in=scope.managed, officers_only=False)


def reporter_name(scope: Scope, report: Report) -> str | None:
    """The name, where there is one and this reader of the event may know it."""
    may_know = report.identity == Identity.NAMED or scope.oversees(report.event)
    if not may_know or not hasattr(report, "reporter"):
        return None
    return report.reporter.name if report.reporter.user_id else f"{report.reporter.name} (unverified)"


def reports_by(user: User) -> QuerySet[Report]:
    return Report.objects.filter(reporter__user=user).order_by("-pk")


def published_lessons() -> QuerySet[Lesson]:
    return Lesson.objects.exclude(published_on=None)


def editable_lessons(visitor: Visitor) -> QuerySet[Lesson]:
    """An officer works on the lessons about their events, and on those about none."""
    scope = scope_of(visitor)
    if not (scope.everything or scope.overseen):
        return Lesson.objects.none()
    about = Lesson.events.through.objects
    theirs = about.filter(event__in=_overseen(scope))
    return Lesson.objects.filter(Q(pk__in=theirs.values("lesson")) | ~Q(pk__in=about.values("lesson")))


def readable_lessons(user: User) -> QuerySet[Lesson]:
    return published_lessons() | editable_lessons(user)
