"""Working out people's scopes from their roles and teams, and from what is kept from them."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cache

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import Role, Unit, User
from pse_reporting.accounts.permissions import on_a_review_team
from pse_reporting.events.linking import with_linked
from pse_reporting.events.models import Event
from pse_reporting.events.sight.referred import Referred
from pse_reporting.events.sight.scope import Scope

# As columns of a query of events, they give each event with all that are linked to it.
_LINKED_IDS = ("pk", "duplicates", "duplicate_of", "duplicate_of__duplicates")


@dataclass
class _Places:
    """Where one person holds one role."""

    is_everywhere: bool = False
    site_ids: set[int] = field(default_factory=set)
    division_ids: set[int] = field(default_factory=set)
    unit_ids: set[int] = field(default_factory=set)  # Those of its sites and divisions are added.

    def add(self, site_id: int | None, division_id: int | None, unit_id: int | None) -> None:
        if unit_id:
            self.unit_ids.add(unit_id)
        elif division_id:
            self.division_ids.add(division_id)
        elif site_id:
            self.site_ids.add(site_id)
        else:
            self.is_everywhere = True


@dataclass
class _Roles:
    """One person's places by role, and their teams."""

    places: dict[str, _Places] = field(default_factory=lambda: defaultdict(_Places))
    team_ids: set[int] = field(default_factory=set)
    is_on_a_review_team: bool = False


def scopes_of(user_ids: Collection[int] | QuerySet[User, int]) -> dict[int, Scope]:
    """For people who can sign in, in the same few queries however many they are."""
    roles_by_user = _roles_by_user(user_ids)
    _add_units_of_sites_and_divisions(roles_by_user.values())
    managed_unit_ids: set[int] = set()
    for roles in roles_by_user.values():
        managed_unit_ids |= roles.places[Role.MANAGER].unit_ids
    # Everyone's scope is read on every page, so only the members of a review's team pay for this.
    member_ids = [user_id for user_id, roles in roles_by_user.items() if roles.is_on_a_review_team]
    reviewed_by_user = _events_naming("reviews__members", member_ids)
    excluded_by_user = _events_naming("excluded", list(roles_by_user))
    kept_by_unit = _kept_from_managers_of(managed_unit_ids)
    # People with the same teams share what is found out about those teams' events.
    referred_to = cache(Referred)

    scopes = {}
    for user_id, roles in roles_by_user.items():
        as_manager = roles.places[Role.MANAGER]
        as_officer = roles.places[Role.OFFICER]
        as_executive = roles.places[Role.EXECUTIVE]
        kept_ids = set(excluded_by_user[user_id])
        for unit_id in as_manager.unit_ids:
            kept_ids |= kept_by_unit[unit_id]
        gains_from_teams = bool(roles.team_ids) and not as_officer.is_everywhere
        scopes[user_id] = Scope(
            everything=as_officer.is_everywhere,
            overseen=_overseen_units(as_officer),
            managed=frozenset(as_manager.unit_ids),
            shared_ids=frozenset(reviewed_by_user[user_id]),
            kept_ids=frozenset(kept_ids),
            referred=referred_to(frozenset(roles.team_ids)) if gains_from_teams else None,
            counts_everything=as_executive.is_everywhere,
            counted_units=frozenset(as_executive.unit_ids),
        )
    return scopes


def _roles_by_user(user_ids: Collection[int] | QuerySet[User, int]) -> dict[int, _Roles]:
    roles_by_user: dict[int, _Roles] = defaultdict(_Roles)
    people = User.objects.filter(pk__in=user_ids).order_by()
    rows = people.values_list(
        "pk",
        on_a_review_team(),
        "specialist_teams",
        "grants__role",
        "grants__site",
        "grants__division",
        "grants__unit",
    )
    for user_id, is_member, team_id, role, site_id, division_id, unit_id in rows:
        roles = roles_by_user[user_id]
        roles.is_on_a_review_team = is_member
        if team_id:
            roles.team_ids.add(team_id)
        if role:
            roles.places[role].add(site_id, division_id, unit_id)
    return roles_by_user


def _add_units_of_sites_and_divisions(people: Iterable[_Roles]) -> None:
    wide_places = []
    for roles in people:
        wide_places += [places for places in roles.places.values() if places.site_ids or places.division_ids]
    if not wide_places:
        return
    units = list(Unit.objects.order_by().values_list("pk", "site", "division"))
    for places in wide_places:
        for unit_id, site_id, division_id in units:
            if site_id in places.site_ids or division_id in places.division_ids:
                places.unit_ids.add(unit_id)


def _overseen_units(as_officer: _Places) -> frozenset[int | None]:
    if as_officer.is_everywhere or not (as_officer.site_ids or as_officer.division_ids):
        return frozenset()
    return frozenset({None, *as_officer.unit_ids})  # An event with no unit goes to every officer.


def _events_naming(relation: str, user_ids: Collection[int]) -> dict[int, set[int]]:
    """By user, the events that have them in this relation, with all that are linked to those."""
    by_user: dict[int, set[int]] = defaultdict(set)
    if not user_ids:
        return by_user
    naming = Event.objects.filter(**{f"{relation}__in": user_ids})
    for user_id, *event_ids in naming.values_list(relation, *_LINKED_IDS):
        by_user[user_id].update(filter(None, event_ids))
    return by_user


def _kept_from_managers_of(unit_ids: set[int]) -> dict[int, set[int]]:
    """By unit, the events that are kept from its managers.

    A reporter's wish covers every unit that one of the linked reports is on, was first said to be on,
    or arose on.
    """
    if not unit_ids:
        return {}
    kept = with_linked(Event.objects.filter(officers_only=True))
    on_these_units = kept.filter(
        Q(unit__in=unit_ids) | Q(reports__unit__in=unit_ids) | Q(arose_on__in=unit_ids)
    )
    rows = on_these_units.values_list("unit", "reports__unit", "arose_on", *_LINKED_IDS)
    by_unit: dict[int, set[int]] = defaultdict(set)
    for found_on, first_said_on, arose_on, *event_ids in rows:
        for unit_id in filter(None, (found_on, first_said_on, arose_on)):
            by_unit[unit_id].update(filter(None, event_ids))
    return by_unit
