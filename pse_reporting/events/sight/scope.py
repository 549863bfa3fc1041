"""The one rule of sight, `Scope.admits`, which can be asked of one event, the database or the index."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol

from django.db.models import Q

from pse_reporting.events.sight.referred import Referred


class Placed(Protocol):
    """As much of an event as decides who sees it."""

    @property
    def pk(self) -> int: ...

    @property
    def unit_id(self) -> int | None: ...

    @property
    def arose_on_id(self) -> int | None: ...

    @property
    def officers_only(self) -> bool: ...


class Conditions(Protocol):
    """Questions about events, whose answers combine with `&`, `|` and `~`.

    One event, the database and the search index each answer them in their own way.
    """

    def always(self) -> Any: ...

    def on_units(self, unit_ids: frozenset[int | None]) -> Any:
        """It was found on one of them, or arose on one."""

    def among(self, event_ids: frozenset[int]) -> Any: ...

    def officers_only(self) -> Any: ...

    def referred(self, to_teams: Referred) -> Any: ...


@dataclass(frozen=True)
class Scope:
    """What one person's roles reach, and what is kept from them."""

    everything: bool = False  # They are an officer for every site.
    # They are an officer for these units. None stands for the events that have no unit.
    overseen: frozenset[int | None] = frozenset()
    managed: frozenset[int] = frozenset()  # They are a manager of these units.
    shared_ids: frozenset[int] = frozenset()  # They are on the team of a review of each of these.
    kept_ids: frozenset[int] = frozenset()  # These are kept from them, whatever their roles.
    referred: Referred | None = None  # What was sent to their teams, if they are in any.
    # As an executive they see none of these events, but may count them: all, or those of some units.
    counts_everything: bool = False
    counted_units: frozenset[int] = frozenset()

    def admits(self, events: Conditions) -> Any:
        reached = events.always() if self.everything else events.on_units(self._units)
        shared = events.among(self.shared_ids)
        if self.referred:
            shared = shared | events.referred(self.referred)
        # `kept_ids` has these too, but not one that was filed since the scope was read.
        about_their_unit = events.officers_only() & events.on_units(self.managed)
        kept = events.among(self.kept_ids) | about_their_unit
        return (reached | shared) & ~kept

    def sees(self, event: Placed) -> bool:
        return bool(self.admits(_OneEvent(event)))

    def oversees(self, event: Placed) -> bool:
        """Whether the event is seen as an officer sees it."""
        is_on_their_units = self.everything or bool(_OneEvent(event).on_units(self.overseen))
        return is_on_their_units and self.sees(event)

    def manages(self, event: Placed) -> bool:
        """The unit that found an event handles it, wherever it arose."""
        return event.unit_id in self.managed and self.sees(event)

    def sees_only_as_specialist(self, event: Placed) -> bool:
        if self.referred is None:
            return False
        return self.sees(event) and not replace(self, referred=None).sees(event)

    def sees_only_where_it_arose(self, event: Placed) -> bool:
        """As a manager of the unit where it arose, and in no way that lets them handle it."""
        may_handle = self.oversees(event) or self.manages(event) or event.pk in self.shared_ids
        return event.arose_on_id in self.managed and self.sees(event) and not may_handle

    def sees_by_role(self, event: Placed) -> bool:
        """As a manager or an officer, and not only through a team."""
        return replace(self, shared_ids=frozenset(), referred=None).sees(event)

    def without_review_teams(self) -> "Scope":
        return replace(self, shared_ids=frozenset())

    def for_figures(self) -> "Scope":
        """With an executive's events seen as an officer sees them. Only figures may be made from it."""
        return replace(
            self,
            everything=self.everything or self.counts_everything,
            overseen=self.overseen | self.counted_units,
        )

    def as_officer(self) -> "Scope":
        """Without what is seen only as a manager, or was only shared or sent to them."""
        if self.everything:
            return self
        return replace(self, managed=frozenset(), shared_ids=frozenset(), referred=None)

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
        arose_there = self.event.arose_on_id is not None and self.event.arose_on_id in unit_ids
        return int(self.event.unit_id in unit_ids or arose_there)

    def among(self, event_ids: frozenset[int]) -> int:
        return int(self.event.pk in event_ids)

    def officers_only(self) -> int:
        return int(self.event.officers_only)

    def referred(self, to_teams: Referred) -> int:
        return int(to_teams.includes(self.event.pk))


class InDatabase:
    """It answers with filters for a query of events."""

    def always(self) -> Q:
        return ~Q(pk__in=[])

    def on_units(self, unit_ids: frozenset[int | None]) -> Q:
        named = unit_ids - {None}
        on_named_units = Q(unit__in=named) | Q(arose_on__in=named)
        if None in unit_ids:
            return on_named_units | Q(unit=None)
        return on_named_units

    def among(self, event_ids: frozenset[int]) -> Q:
        return Q(pk__in=event_ids)

    def officers_only(self) -> Q:
        return Q(officers_only=True)

    def referred(self, to_teams: Referred) -> Q:
        return to_teams.condition()
