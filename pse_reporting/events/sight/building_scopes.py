"""Working out people's scopes from their roles, and from what is shared with them or kept from them."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q

from pse_reporting.accounts.models import Grant, Role, Unit
from pse_reporting.events.linking import COUNTED_ID, with_linked
from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope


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
