"""The worker's nightly search for emerging clusters."""

from datetime import timedelta

import numpy as np
from django.db import transaction

from ontology import AxisKind
from patterns import clusters
from patterns.grouping import points_of
from pse_reporting.accounts.models import Role, User, today
from pse_reporting.accounts.permissions import OPERATOR
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.clusters.seen_clusters import JUDGED, clusters_visible_to, is_alert_for
from pse_reporting.insights.models import Cluster, Member
from pse_reporting.insights.term_matrix import ids_of
from pse_reporting.jobs.leases import work_through
from pse_reporting.matching.search.index import current_index
from pse_reporting.notices.links import Link, Page
from pse_reporting.notices.notifying import notify

_LIKELY = 0.5
_MOST_EVENTS = 300_000


def update_clusters() -> None:
    def look(start: int, end: int) -> int:
        detect_clusters()
        return end

    work_through("clusters", lambda: today().toordinal(), look)


def detect_clusters() -> None:
    day = today()
    window_start = day - timedelta(days=clusters.WINDOW - 1)
    oldest = window_start - timedelta(days=clusters.WINDOW * clusters.WINDOWS_OF_HISTORY)
    events = visible_to(OPERATOR).filter(day__range=(oldest, day))
    filed = events.filter(batch=None)
    # An imported event is never evidence. It is history only until the hospital has enough of its own.
    months = filed.filter(day__lt=window_start).dates("day", "month").count()
    borrowed = (
        []
        if months > clusters.FEWEST_WINDOWS
        else ids_of(events.exclude(batch=None).filter(day__lt=window_start))
    )
    chosen = [*ids_of(filed), *borrowed]
    index = current_index()
    rows = index.rows_of(chosen)
    rows = rows[np.argsort(-index.days(rows), kind="stable")]
    ages = day.toordinal() - index.days(rows)
    if len(rows) > _MOST_EVENTS:  # a shorter history, of whole windows
        kept = ages // clusters.WINDOW < ages[_MOST_EVENTS] // clusters.WINDOW
        rows, ages = rows[kept], ages[kept]
    space, ids = index.catalogue.space, index.event_ids(rows)
    told = [n for n, axis in enumerate(space.taxonomy.values()) if AxisKind(axis.kind).asked_of_reporter]
    terms = space.holdings(index.cases.terms, rows, _LIKELY).multiply(np.isin(space.axis_of, told)).tocsr()
    found = clusters.find_clusters(
        clusters.Events(ages, index.units(rows), terms, points_of(index.cases.texts, rows)),
        judged=np.isin(ids, list(Member.objects.filter(role__in=JUDGED).values_list("event", flat=True))),
        known_kinds_only=bool(borrowed),
    )
    for cluster in found:
        _keep(ids[cluster.recent].tolist(), ids[cluster.earlier].tolist())


@transaction.atomic
def _keep(recent: list[int], earlier: list[int]) -> None:
    known: dict[int, set[int]] = {}
    for earlier_cluster, event in Member.objects.exclude(role=Member.Role.EARLIER).values_list(
        "cluster", "event"
    ):
        known.setdefault(earlier_cluster, set()).add(event)
    pk = clusters.continued([*recent, *earlier], known)
    cluster = Cluster.objects.get(pk=pk) if pk else Cluster(found_on=today())
    officers = User.objects.with_role(Role.OFFICER)
    knew = {officer for officer in officers if pk and is_alert_for(officer, cluster)}
    cluster.growing_on = today()
    cluster.save()
    cluster.members.filter(role=Member.Role.EARLIER).delete()
    Member.objects.bulk_create(
        [Member(cluster=cluster, event_id=event, role=Member.Role.NEW) for event in recent]
        + [Member(cluster=cluster, event_id=event, role=Member.Role.EARLIER) for event in earlier],
        batch_size=500,
        ignore_conflicts=True,
    )
    link = Link(Page.CLUSTER, cluster.pk)
    key = f"cluster {cluster.pk} {today()}"
    told = [officer for officer in officers if officer not in knew and is_alert_for(officer, cluster)]
    notify(told, key, "Similar events are building up.", link)
    joined = set(recent) - known.get(cluster.pk, set())
    for watcher in cluster.watchers.all():
        if cluster in clusters_visible_to(watcher) and visible_to(watcher).filter(pk__in=joined).exists():
            notify([watcher], key, "A cluster that you watch has grown.", link)
