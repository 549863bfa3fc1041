"""Working out people's scopes from their roles, and from what is shared with them or kept from them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import Q

from pse_reporting.accounts.models import Grant, Role, Unit
from pse_reporting.events.linking import COUNTED_ID, with_linked
from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope


@dataclass
class _Roles:
    """Where one person is an officer or a manager."""

    is_officer_everywhere: bool = False
    officer_site_ids: set[int] = field(default_factory=set)
    managed_unit_ids: set[int] = field(default_factory=set)


def scopes_of(user_ids: Collection[int]) -> dict[int, Scope]:
    """For people who can sign in, in the same few queries however many they are."""
    roles_by_user = _roles_by_user(user_ids)
    site_ids: set[int] = set()
    managed_unit_ids: set[int] = set()
    for roles in roles_by_user.values():
        site_ids |= roles.officer_site_ids
        managed_unit_ids |= roles.managed_unit_ids
    units_by_site = _units_by_site(site_ids)
    shared_by_user = _events_naming("shared_with", user_ids)
    excluded_by_user = _events_naming("excluded", user_ids)
    kept_by_unit = _kept_from_managers_of(managed_unit_ids)

    scopes = {}
    for user_id, roles in roles_by_user.items():
        kept_ids = set(excluded_by_user[user_id])
        for unit_id in roles.managed_unit_ids:
            kept_ids |= kept_by_unit[unit_id]
        scopes[user_id] = Scope(
            everything=roles.is_officer_everywhere,
            overseen=_overseen_units(roles, units_by_site),
            managed=frozenset(roles.managed_unit_ids),
            shared_ids=frozenset(shared_by_user[user_id]),
            kept_ids=frozenset(kept_ids),
        )
    return scopes


def _roles_by_user(user_ids: Collection[int]) -> dict[int, _Roles]:
    roles_by_user = {user_id: _Roles() for user_id in user_ids}
    grants = Grant.objects.filter(user__in=user_ids).values_list("user", "role", "site", "unit")
    for user_id, role, site_id, unit_id in grants:
        roles = roles_by_user[user_id]
        if role == Role.MANAGER:
            roles.managed_unit_ids.add(unit_id)
        elif role == Role.OFFICER and site_id is None:
            roles.is_officer_everywhere = True
        elif role == Role.OFFICER:
            roles.officer_site_ids.add(site_id)
    return roles_by_user


def _overseen_units(roles: _Roles, units_by_site: dict[int, set[int]]) -> frozenset[int | None]:
    if roles.is_officer_everywhere or not roles.officer_site_ids:
        return frozenset()
    unit_ids: set[int | None] = {None}  # An event with no unit goes to every officer.
    for site_id in roles.officer_site_ids:
        unit_ids |= units_by_site[site_id]
    return frozenset(unit_ids)


def _units_by_site(site_ids: set[int]) -> dict[int, set[int]]:
    units: dict[int, set[int]] = defaultdict(set)
    if site_ids:
        for site_id, unit_id in Unit.objects.filter(site__in=site_ids).order_by().values_list("site", "pk"):
            units[site_id].add(unit_id)
    return units


def _events_naming(relation: str, user_ids: Collection[int]) -> dict[int, set[int]]:
    """By user, the events that have them in this relation, with all that are linked to those."""
    naming = Event.objects.filter(**{f"{relation}__in": user_ids})
    return _grouped_with_linked_reports(list(naming.values_list(relation, COUNTED_ID)))


def _kept_from_managers_of(unit_ids: set[int]) -> dict[int, set[int]]:
    """By unit, the events that are kept from its managers.

    A reporter's wish covers every unit that one of the linked reports is on, or was first said to be on.
    """
    if not unit_ids:
        return {}
    kept = with_linked(Event.objects.filter(officers_only=True))
    on_these_units = kept.filter(Q(unit__in=unit_ids) | Q(reports__unit__in=unit_ids))
    pairs = []
    for counted_id, unit_id, reported_unit_id in on_these_units.values_list(
        COUNTED_ID, "unit", "reports__unit"
    ):
        pairs.append((unit_id, counted_id))
        pairs.append((reported_unit_id, counted_id))
    return _grouped_with_linked_reports(pairs)


def _grouped_with_linked_reports(pairs: list[tuple[int, int]]) -> dict[int, set[int]]:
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
