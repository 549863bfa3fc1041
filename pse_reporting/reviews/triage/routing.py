"""Who has an event. The inbox and the notices both ask `Team.handlers_of`."""

from collections import defaultdict
from typing import Protocol, Self

from django.db.models import Q

from pse_reporting.accounts.models import Role, Unit, User
from pse_reporting.events.harm import worst
from pse_reporting.events.models import SERIOUS_HARMS, Event, Status
from pse_reporting.events.routes.models import Referral
from pse_reporting.events.sight.building_scopes import scopes_of
from pse_reporting.events.sight.scope import Placed
from pse_reporting.events.visibility import managing
from pse_reporting.remembering import remembered

_Ids = frozenset[int | None]


class Routed(Placed, Protocol):
    """As much of an event as decides who has it."""

    @property
    def status(self) -> str: ...

    @property
    def assignee_id(self) -> int | None: ...

    @property
    def harm(self) -> str: ...

    @property
    def unaccepted_harm(self) -> str: ...

    @property
    def awaits_officer(self) -> bool: ...

    @property
    def marked_term_id(self) -> int | None: ...


class Team:
    """People who can sign in and read events, by id, with what each may see as things stand."""

    def __init__(self, *groups: Q) -> None:
        # A union finds each group by its own index, where `OR` would join every user to every table.
        active = User.objects.filter(is_active=True).order_by()
        first, *others = [active.filter(group).values_list("pk", flat=True) for group in groups]
        self._scopes = scopes_of(first.union(*others))
        self._officers = [user_id for user_id, scope in self._scopes.items() if scope.is_officer]
        self._managers: dict[int | None, list[int]] = defaultdict(list)
        for user_id, scope in self._scopes.items():
            for unit_id in scope.managed:
                self._managers[unit_id].append(user_id)

    @classmethod
    def whole(cls) -> Self:
        return cls(Q(grants__role__in=[Role.MANAGER, Role.OFFICER]))

    @classmethod
    def around(cls, *events: Event) -> Self:
        """Enough of the team to route these events."""
        counted_ids = frozenset(event.duplicate_of_id or event.pk for event in events)
        return cls._reaching(
            unit_ids=frozenset(unit_id for event in events for unit_id in (event.unit_id, event.arose_on_id)),
            assignee_ids=frozenset(event.assignee_id for event in events),
            counted_ids=counted_ids,
            event_ids=counted_ids | {event.pk for event in events},
        )

    @classmethod
    @remembered
    def _reaching(cls, *, unit_ids: _Ids, assignee_ids: _Ids, counted_ids: _Ids, event_ids: _Ids) -> Self:
        officers = Q(grants__role=Role.OFFICER)
        assignees = Q(pk__in=assignee_ids, grants__role=Role.MANAGER)
        specialists = Q(specialist_teams__in=Referral.objects.filter(event__in=counted_ids).values("team"))
        members = Q(review_teams__events__in=event_ids - {None})
        return cls(officers, managing(unit_ids), assignees, specialists, members)

    def sees(self, user_id: int | None, event: Placed) -> bool:
        return user_id in self._scopes and self._scopes[user_id].sees(event)

    def readers_of(self, event: Placed) -> set[int]:
        return {user_id for user_id, scope in self._scopes.items() if scope.sees(event)}

    def kept_from(self, event: Placed) -> set[int]:
        return {user_id for user_id, scope in self._scopes.items() if event.pk in scope.kept_ids}

    def officers_of(self, event: Placed) -> set[int]:
        return {user_id for user_id in self._officers if self._scopes[user_id].oversees(event)}

    def managers_of(self, event: Placed) -> set[int]:
        return {user_id for user_id in self._managers[event.unit_id] if self._scopes[user_id].manages(event)}

    def handlers_of(self, event: Routed) -> set[int]:
        """Its assignee, or else its unit's managers. Officers have what is serious, or has nobody else."""
        if event.assignee_id and self.sees(event.assignee_id, event):
            handlers = {event.assignee_id}
        elif event.status == Status.WITH_OFFICER:
            handlers = set()
        else:
            handlers = self.managers_of(event)
        if not handlers or needs_officer(event):
            handlers |= self.officers_of(event)
        return handlers


def needs_officer(event: Routed) -> bool:
    return (
        event.awaits_officer
        or bool(event.marked_term_id)
        or worst(event.harm, event.unaccepted_harm) in SERIOUS_HARMS
    )


def units_with_no_officer_but_their_manager() -> list[Unit]:
    """A report that is kept from the manager of such a unit would reach nobody."""
    team = Team.whole()
    units = []
    for unit in Unit.objects.filter(is_open=True):
        ordinary_event = Event(unit=unit)
        kept_event = Event(unit=unit, officers_only=True)
        if team.officers_of(ordinary_event) and not team.officers_of(kept_event):
            units.append(unit)
    return units
