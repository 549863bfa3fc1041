"""Who may see which events. Every read of events starts from `visible_to`."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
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
    excluded: frozenset[int] = frozenset()  # events that the person was involved in

    def oversees(self, event: Event) -> bool:
        """Whether the event is seen as an officer sees it."""
        return event.pk not in self.excluded and (self.everything or event.unit_id in self.overseen)

    def sees(self, event: Event) -> bool:
        manages = event.unit_id in self.managed and not event.officers_only and event.pk not in self.excluded
        return manages or self.oversees(event)


def scope_of(visitor: Visitor) -> Scope:
    if isinstance(visitor, Operator):
        return Scope(everything=True)
    if not isinstance(visitor, User) or not visitor.is_active:
        return Scope()
    grants = list(visitor.grants.all())
    sites = [grant.site_id for grant in grants if grant.role == Role.OFFICER]
    managed = frozenset(grant.unit_id for grant in grants if grant.unit_id)
    # To be kept from an event is to be kept from the reports that are linked to it.
    kept_from = Event.excluded.through.objects.filter(user=visitor).values_list("event", "event__duplicates")
    excluded = frozenset(pk for pair in kept_from for pk in pair if pk)
    if None in sites:
        return Scope(True, managed=managed, excluded=excluded)
    overseen = [None, *Unit.objects.filter(site__in=sites).values_list("pk", flat=True)] if sites else []
    return Scope(False, frozenset(overseen), managed, excluded)


def visible_to(visitor: Visitor, *, uncounted: bool = False) -> QuerySet[Event]:
    """Linked duplicates and events that were set aside are left out, unless `uncounted` asks for them."""
    scope = scope_of(visitor)
    events = _events(scope, uncounted)
    if scope.everything:
        return events
    return events.filter(_overseen(scope) | Q(unit__in=scope.managed, officers_only=False))


def overseen_by(visitor: Visitor, *, uncounted: bool = False) -> QuerySet[Event]:
    scope = scope_of(visitor)
    return (
        _events(scope, uncounted) if scope.everything else _events(scope, uncounted).filter(_overseen(scope))
    )


def _events(scope: Scope, uncounted: bool) -> QuerySet[Event]:
    events = Event.objects.filter(Q(batch=None) | Q(batch__published=True)).exclude(pk__in=scope.excluded)
    return events if uncounted else events.filter(duplicate_of=None, set_aside="")


def _overseen(scope: Scope) -> Q:
    return Q(unit=None) | Q(unit__in=scope.overseen - {None}) if scope.overseen else Q(pk__in=[])


def units_in_scope(user: User) -> QuerySet[Unit]:
    scope = scope_of(user)
    ids = [pk for pk in scope.managed | scope.overseen if pk]
    return Unit.objects.all() if scope.everything else Unit.objects.filter(pk__in=ids)


def require_sight(user: User, event: Event) -> None:
    if not scope_of(user).sees(event):
        raise PermissionDenied


def require_oversight(user: User, event: Event) -> None:
    if not scope_of(user).oversees(event):
        raise PermissionDenied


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
    theirs = about.filter(event__in=overseen_by(visitor, uncounted=True))
    return Lesson.objects.filter(Q(pk__in=theirs.values("lesson")) | ~Q(pk__in=about.values("lesson")))


def readable_lessons(user: User) -> QuerySet[Lesson]:
    return published_lessons() | editable_lessons(user)
