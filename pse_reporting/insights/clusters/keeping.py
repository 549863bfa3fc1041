"""Storing a cluster that was found, and telling those who should know."""

from collections import defaultdict
from datetime import date

from django.db import transaction

from patterns.clusters import continued
from pse_reporting.accounts.models import Role, User
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.clusters.sight import is_alert_for, is_visible_to
from pse_reporting.insights.models import Cluster, Member
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify

_MEMBERS_A_QUERY = 500


@transaction.atomic
def keep_cluster(*, day: date, recent_ids: list[int], earlier_ids: list[int]) -> None:
    """Store the events as a new cluster, or in the known one that they carry on."""
    rises = _event_ids_in_each_rise()
    known_id = continued([*recent_ids, *earlier_ids], rises)
    if known_id:
        cluster = Cluster.objects.get(pk=known_id)
        alerted_before = _alerted_officers(cluster)
    else:
        cluster = Cluster(found_on=day)
        alerted_before = []
    cluster.growing_on = day
    cluster.save()
    _store_members(cluster, recent_ids, earlier_ids)

    # Both notices have one key, so that nobody gets two about a cluster on one day.
    key = f"cluster {cluster.pk} {day}"
    link = Link(Page.CLUSTER, cluster.pk)
    newly_alerted = [officer for officer in _alerted_officers(cluster) if officer not in alerted_before]
    notify(newly_alerted, key, "Similar events are building up.", link)

    joined_ids = set(recent_ids) - rises.get(cluster.pk, set())
    for watcher in cluster.watchers.all():
        if _may_see_it_grow(watcher, cluster, joined_ids):
            notify([watcher], key, "A cluster that you watch has grown.", link)


def _event_ids_in_each_rise() -> dict[int, set[int]]:
    """Its keys are the ids of the known clusters."""
    members = Member.objects.exclude(role=Member.Role.EARLIER)
    event_ids = defaultdict(set)
    for cluster_id, event_id in members.values_list("cluster", "event"):
        event_ids[cluster_id].add(event_id)
    return event_ids


def _store_members(cluster: Cluster, recent_ids: list[int], earlier_ids: list[int]) -> None:
    """An event that is in the rise already keeps its role, and with it any officer's decision."""
    cluster.members.filter(role=Member.Role.EARLIER).delete()
    recent = [Member(cluster=cluster, event_id=pk, role=Member.Role.NEW) for pk in recent_ids]
    earlier = [Member(cluster=cluster, event_id=pk, role=Member.Role.EARLIER) for pk in earlier_ids]
    Member.objects.bulk_create([*recent, *earlier], batch_size=_MEMBERS_A_QUERY, ignore_conflicts=True)


def _alerted_officers(cluster: Cluster) -> list[User]:
    return [officer for officer in User.objects.with_role(Role.OFFICER) if is_alert_for(officer, cluster)]


def _may_see_it_grow(watcher: User, cluster: Cluster, joined_ids: set[int]) -> bool:
    """A notice must not tell of events that the watcher may not see."""
    return is_visible_to(watcher, cluster) and visible_to(watcher).filter(pk__in=joined_ids).exists()
