"""The events that a visitor may see. Every read of events starts from `visible_to`."""

from collections.abc import Collection

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet

from pse_reporting.accounts.models import Role, Unit, User
from pse_reporting.accounts.permissions import Operator, Visitor
from pse_reporting.events.linking import with_linked
from pse_reporting.events.models import Batch, Event, Kind, Report
from pse_reporting.events.sight.building_scopes import scopes_of
from pse_reporting.events.sight.scope import InDatabase, Scope
from pse_reporting.remembering import remembered


def scope_of(visitor: Visitor) -> Scope:
    if isinstance(visitor, Operator):
        return Scope(everything=True)
    if not isinstance(visitor, User) or not visitor.is_active:
        return Scope()
    scope = _scope_by_id(visitor.pk)
    return scope.for_figures() if visitor.is_only_counting else scope


@remembered
def _scope_by_id(user_id: int) -> Scope:
    return scopes_of([user_id]).get(user_id, Scope())


def visible_to(visitor: Visitor, *, uncounted: bool = False, good_care: bool = False) -> QuerySet[Event]:
    """Those that are counted. `good_care` adds good care, which is handled like an event but is not one.

    `uncounted` adds that, the linked reports and the events that were set aside.
    """
    return events_in(scope_of(visitor), uncounted=uncounted, good_care=good_care)


def overseen_by(visitor: Visitor, *, uncounted: bool = False) -> QuerySet[Event]:
    """The events that the visitor sees as a safety officer."""
    scope = scope_of(visitor)
    events = events_in(scope, uncounted=uncounted)
    if scope.everything:
        return events
    return events.filter(InDatabase().on_units(scope.overseen))


def events_in(scope: Scope, *, uncounted: bool = False, good_care: bool = False) -> QuerySet[Event]:
    """As `visible_to`, for a caller that has the scope already."""
    not_in_a_hidden_import = Q(batch=None) | Q(batch__published=True)
    events = Event.objects.filter(not_in_a_hidden_import, scope.admits(InDatabase()))
    if uncounted:
        return events
    standing = events.filter(duplicate_of=None, set_aside="")
    return standing if good_care else standing.exclude(kind=Kind.GOOD_CARE)


def is_among(events: QuerySet[Event], path: str = "event") -> Q:
    """A condition on other rows: that the event at their `path` is one of these.

    It looks up each row's event. For `event__in=events`, SQLite would first list the whole archive.
    """
    return Q(Exists(events.filter(pk=OuterRef(path))))


def is_seen_in(scope: Scope, path: str = "event") -> Q:
    """A condition on other rows: that they have an event at their `path`, and the scope admits it."""
    if not scope.everything or scope.managed:
        return is_among(events_in(scope, uncounted=True), path)
    # So few are hidden from this officer that listing those is quicker than looking up each row's event.
    in_a_hidden_import = Q(batch__in=Batch.objects.filter(published=False))
    hidden = Event.objects.filter(in_a_hidden_import | ~scope.admits(InDatabase()))
    return Q(**{f"{path}__isnull": False}) & ~Q(**{f"{path}__in": hidden})


def kept_from_managers() -> QuerySet[Event]:
    """The events that a reporter has kept from the unit's managers, with all that are linked to them."""
    return with_linked(Event.objects.filter(officers_only=True))


def units_in_scope(user: User) -> QuerySet[Unit]:
    scope = scope_of(user)
    if scope.everything:
        return Unit.objects.all()
    unit_ids = [unit_id for unit_id in scope.managed | scope.overseen if unit_id]
    return Unit.objects.filter(pk__in=unit_ids)


def require_sight(user: User, event: Event) -> None:
    if not scope_of(user).sees(event):
        raise PermissionDenied


def require_oversight(user: User, event: Event) -> None:
    if not scope_of(user).oversees(event):
        raise PermissionDenied


def managing(unit_ids: Collection[int | None]) -> Q:
    """The people who manage one of these units, or its division."""
    divisions = Unit.objects.filter(pk__in=list(filter(None, unit_ids))).values("division")
    there = Q(grants__unit__in=unit_ids) | Q(grants__division__in=divisions)
    return Q(grants__role=Role.MANAGER) & there


def reports_by(user: User) -> QuerySet[Report]:
    return Report.objects.filter(reporter__user=user).order_by("-pk")


def kept_from_unit(unit: Unit) -> QuerySet[Event]:
    """The events that may not be shared with a unit, since someone there may not know of them.

    A reporter has kept them from the managers, or an officer has kept them from someone by name.
    Staff have no unit on record, so anyone but an officer or another unit's manager may work there.
    """
    managers = User.objects.filter(managing([unit.pk]))
    staff = User.objects.exclude(grants__role__in=[Role.MANAGER, Role.OFFICER])
    exclusions = Event.excluded.through.objects.filter(Q(user__in=managers) | Q(user__in=staff))
    return with_linked(Event.objects.filter(Q(officers_only=True) | Q(pk__in=exclusions.values("event"))))
