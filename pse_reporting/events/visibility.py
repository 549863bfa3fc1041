"""Who may see which events. `Scope.admits` is the one rule, and every read starts from `visible_to`."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Grant, Role, Unit, User
from pse_reporting.accounts.permissions import Operator, Visitor
from pse_reporting.audit.models import Entry
from pse_reporting.events.linking import COUNTED_ID, with_linked
from pse_reporting.events.models import Attachment, Event, Identity, Lesson, Message, Report


class Placed(Protocol):
    """As much of an event as decides who sees it."""

    @property
    def pk(self) -> int: ...

    @property
    def unit_id(self) -> int | None: ...

    @property
    def officers_only(self) -> bool: ...


class Conditions(Protocol):
    """Questions about events, whose answers combine with `&`, `|` and `~`.

    One event, the database and the search index each answer them in their own way.
    """

    def always(self) -> Any: ...

    def on_units(self, unit_ids: frozenset[int | None]) -> Any: ...

    def among(self, event_ids: frozenset[int]) -> Any: ...

    def officers_only(self) -> Any: ...


@dataclass(frozen=True)
class Scope:
    """What one person's roles reach, and what is kept from them."""

    everything: bool = False
    # Events with no unit go to every officer, so that none goes nowhere.
    overseen: frozenset[int | None] = frozenset()
    managed: frozenset[int] = frozenset()
    shared_ids: frozenset[int] = frozenset()  # single events that they were given
    kept_ids: frozenset[int] = frozenset()  # kept from them, whatever their roles

    def admits(self, events: Conditions) -> Any:
        reached = events.always() if self.everything else events.on_units(self._units)
        shared = events.among(self.shared_ids)
        # `kept_ids` has these too, but not one that was filed since the scope was read.
        about_their_unit = events.officers_only() & events.on_units(self.managed)
        kept = events.among(self.kept_ids) | about_their_unit
        return (reached | shared) & ~kept

    def sees(self, event: Placed) -> bool:
        return bool(self.admits(_OneEvent(event)))

    def oversees(self, event: Placed) -> bool:
        """Whether the event is seen as an officer sees it."""
        return (self.everything or event.unit_id in self.overseen) and self.sees(event)

    def manages(self, event: Placed) -> bool:
        return event.unit_id in self.managed and self.sees(event)

    def as_officer(self) -> "Scope":
        """Without what is seen only as a manager, or was only shared."""
        if self.everything:
            return self
        return replace(self, managed=frozenset(), shared_ids=frozenset())

    @property
    def is_officer(self) -> bool:
        return self.everything or bool(self.overseen)

    @cached_property
    def _units(self) -> frozenset[int | None]:
        return self.overseen | self.managed


@dataclass(frozen=True)
class _OneEvent:
    """It answers with 0 and 1, since `~` does not negate a bool."""

    event: Placed

    def always(self) -> int:
        return 1

    def on_units(self, unit_ids: frozenset[int | None]) -> int:
        return int(self.event.unit_id in unit_ids)

    def among(self, event_ids: frozenset[int]) -> int:
        return int(self.event.pk in event_ids)

    def officers_only(self) -> int:
        return int(self.event.officers_only)


class _InDatabase:
    def always(self) -> Q:
        return ~Q(pk__in=[])

    def on_units(self, unit_ids: frozenset[int | None]) -> Q:
        on_named_units = Q(unit__in=unit_ids - {None})
        return on_named_units | Q(unit=None) if None in unit_ids else on_named_units

    def among(self, event_ids: frozenset[int]) -> Q:
        return Q(pk__in=event_ids)

    def officers_only(self) -> Q:
        return Q(officers_only=True)


def scope_of(visitor: Visitor) -> Scope:
    if isinstance(visitor, Operator):
        return Scope(everything=True)
    if not isinstance(visitor, User) or not visitor.is_active:
        return Scope()
    return scopes_of([visitor.pk])[visitor.pk]


def scopes_of(user_ids: Collection[int]) -> dict[int, Scope]:
    """For people who can sign in, in the same few queries however many they are."""
    sites: dict[int, set[int | None]] = defaultdict(set)
    managed: dict[int, set[int]] = defaultdict(set)
    grants = Grant.objects.filter(user__in=user_ids).values_list("user", "role", "site", "unit")
    for user_id, role, site_id, unit_id in grants:
        if role == Role.OFFICER:
            sites[user_id].add(site_id)
        elif role == Role.MANAGER:
            managed[user_id].add(unit_id)

    units_at = _units_by_site({site for own in sites.values() if None not in own for site in own})
    shared = _events_naming("shared_with", user_ids)
    excluded = _events_naming("excluded", user_ids)
    kept_on = _kept_from_managers_of(set().union(*managed.values()))

    scopes = {}
    for user_id in user_ids:
        everything = None in sites[user_id]
        overseen: set[int | None] = set()
        if sites[user_id] and not everything:
            overseen = {None}.union(*(units_at[site_id] for site_id in sites[user_id]))
        kept = excluded[user_id].union(*(kept_on[unit_id] for unit_id in managed[user_id]))
        scopes[user_id] = Scope(
            everything=everything,
            overseen=frozenset(overseen),
            managed=frozenset(managed[user_id]),
            shared_ids=frozenset(shared[user_id]),
            kept_ids=frozenset(kept),
        )
    return scopes


def _units_by_site(site_ids: set[int | None]) -> dict[int | None, set[int | None]]:
    units: dict[int | None, set[int | None]] = defaultdict(set)
    if site_ids:
        for site_id, unit_id in Unit.objects.filter(site__in=site_ids).order_by().values_list("site", "pk"):
            units[site_id].add(unit_id)
    return units


def _events_naming(relation: str, user_ids: Collection[int]) -> dict[int, set[int]]:
    """By user, the events that have them in this relation, with all that are linked to those."""
    naming = Event.objects.filter(**{f"{relation}__in": user_ids})
    return _with_linked_ids(list(naming.values_list(relation, COUNTED_ID)))


def _kept_from_managers_of(unit_ids: set[int]) -> dict[int, set[int]]:
    """By unit, the events that are kept from its managers.

    A reporter's wish covers every unit that one of the linked reports is on, or was first said to be on.
    """
    if not unit_ids:
        return {}
    places = with_linked(Event.objects.filter(officers_only=True)).filter(
        Q(unit__in=unit_ids) | Q(reports__unit__in=unit_ids)
    )
    pairs = []
    for counted_id, unit_id, told_unit_id in places.values_list(COUNTED_ID, "unit", "reports__unit"):
        pairs += [(unit_id, counted_id), (told_unit_id, counted_id)]
    return _with_linked_ids(pairs)


def _with_linked_ids(pairs: list[tuple[int, int]]) -> dict[int, set[int]]:
    """Group pairs of a key and a counted event by the key, adding the reports that are linked to each."""
    linked = defaultdict(list)
    if pairs:
        reports = Event.objects.filter(duplicate_of__in={counted_id for _, counted_id in pairs})
        for counted_id, event_id in reports.values_list("duplicate_of", "pk"):
            linked[counted_id].append(event_id)
    grouped = defaultdict(set)
    for key, counted_id in pairs:
        grouped[key].update([counted_id, *linked[counted_id]])
    return grouped


def visible_to(visitor: Visitor, *, uncounted: bool = False) -> QuerySet[Event]:
    """Linked duplicates and events that were set aside are left out, unless `uncounted` asks for them."""
    return events_in(scope_of(visitor), uncounted=uncounted)


def overseen_by(visitor: Visitor, *, uncounted: bool = False) -> QuerySet[Event]:
    scope = scope_of(visitor)
    events = events_in(scope, uncounted=uncounted)
    return events if scope.everything else events.filter(_InDatabase().on_units(scope.overseen))


def events_in(scope: Scope, *, uncounted: bool = False) -> QuerySet[Event]:
    events = Event.objects.filter(Q(batch=None) | Q(batch__published=True), scope.admits(_InDatabase()))
    return events if uncounted else events.filter(duplicate_of=None, set_aside="")


def kept_from_managers() -> QuerySet[Event]:
    """The events that a reporter has kept from the unit's managers, with all that are linked to them."""
    return with_linked(Event.objects.filter(officers_only=True))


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


def readable_messages(scope: Scope) -> QuerySet[Message]:
    """What a reader of a report may read of the exchange with its reporter."""
    messages = Message.objects.filter(_not_for_officers_unless_overseen(scope))
    return messages.exclude(draws_on__in=scope.kept_ids) if scope.kept_ids else messages


def readable_attachments(scope: Scope) -> QuerySet[Attachment]:
    """What a reader of a report may open of its files."""
    return Attachment.objects.filter(_not_for_officers_unless_overseen(scope))


def _not_for_officers_unless_overseen(scope: Scope) -> Q:
    if scope.everything:
        return Q()
    overseen = Event.objects.filter(_InDatabase().on_units(scope.overseen))
    return Q(officers_only=False) | Q(report__event__in=overseen)


def may_read_in_history(entry: Entry, *, as_officer: bool) -> bool:
    """Links and restrictions would hint at a kept report. Messages are read with their report, if at all."""
    if entry.verb == "reporter.told":
        return False
    hints = entry.verb == "event.linked" or {"duplicate_of", "excluded", "officers_only"} & set(entry.fields)
    return as_officer or not hints


def reports_by(user: User) -> QuerySet[Report]:
    return Report.objects.filter(reporter__user=user).order_by("-pk")


def published_lessons() -> QuerySet[Lesson]:
    return Lesson.objects.exclude(published_on=None)


def editable_lessons(visitor: Visitor) -> QuerySet[Lesson]:
    """An officer works on the lessons about their events, and on those about none."""
    if not scope_of(visitor).is_officer:
        return Lesson.objects.none()
    about = Lesson.events.through.objects
    theirs = about.filter(event__in=overseen_by(visitor, uncounted=True))
    return Lesson.objects.filter(Q(pk__in=theirs.values("lesson")) | ~Q(pk__in=about.values("lesson")))


def readable_lessons(user: User) -> QuerySet[Lesson]:
    return published_lessons() | editable_lessons(user)
