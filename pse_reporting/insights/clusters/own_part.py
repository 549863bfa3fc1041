"""What one officer may see of some clusters, read once for all of them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

import numpy as np

from patterns.clusters import WINDOW, WINDOWS_OF_HISTORY
from pse_reporting.accounts.models import User
from pse_reporting.events.selection import DatedBy
from pse_reporting.events.visibility import overseen_by
from pse_reporting.insights.clusters.sight import ROLES_IN_THE_RISE, members_among
from pse_reporting.insights.models import Cluster
from pse_reporting.insights.shared_words import SharedWords
from pse_reporting.insights.term_matrix import TermMatrix, rows_overseen_by, term_matrix_at
from pse_reporting.limits import EVENTS_A_REVIEW
from pse_reporting.matching.search.index import current_index

WINDOW_AND_HISTORY = timedelta(days=WINDOW * (WINDOWS_OF_HISTORY + 1))


class OwnMember(NamedTuple):
    event_id: int
    role: str
    day: date | None


@dataclass(frozen=True)
class OwnPart:
    user: User
    clusters: Collection[Cluster]

    @cached_property
    def members(self) -> dict[int, list[OwnMember]]:
        """By the cluster's id."""
        members = members_among(overseen_by(self.user)).filter(cluster__in=self.clusters)
        by_cluster = defaultdict(list)
        for cluster_id, event_id, role, day in members.values_list("cluster", "event", "role", "event__day"):
            by_cluster[cluster_id].append(OwnMember(event_id, role, day))
        return by_cluster

    @cached_property
    def watched_ids(self) -> set[int]:
        return set(self.user.watched_clusters.values_list("pk", flat=True))

    @cached_property
    def first_report(self) -> date | None:
        return DatedBy.HAPPENED.first_day(overseen_by(self.user))

    @cached_property
    def words(self) -> dict[int, SharedWords]:
        """By the cluster's id, those of the newest events of its rise."""
        groups = [self._newest_in_the_rise(cluster) for cluster in self.clusters]
        cluster_ids = [cluster.pk for cluster in self.clusters]
        return dict(zip(cluster_ids, SharedWords.of_each(groups), strict=True))

    def _newest_in_the_rise(self, cluster: Cluster) -> list[int]:
        in_the_rise = [member for member in self.members[cluster.pk] if member.role in ROLES_IN_THE_RISE]
        in_the_rise.sort(key=lambda member: (member.day or date.min, member.event_id), reverse=True)
        return [member.event_id for member in in_the_rise[:EVENTS_A_REVIEW]]

    def terms_around(self, cluster: Cluster, event_ids: list[int]) -> TermMatrix:
        """Of these members, and of all the officer's events since the start of the cluster's history."""
        terms = self._terms
        history_start = cluster.found_on - WINDOW_AND_HISTORY
        return terms.where((terms.days >= history_start.toordinal()) | np.isin(terms.event_ids, event_ids))

    @cached_property
    def _terms(self) -> TermMatrix:
        index = current_index()
        history_start = min(cluster.found_on for cluster in self.clusters) - WINDOW_AND_HISTORY
        member_ids = [member.event_id for members in self.members.values() for member in members]
        rows = rows_overseen_by(self.user, index)
        is_wanted = index.days(rows) >= history_start.toordinal()
        return term_matrix_at(index, rows[is_wanted | np.isin(index.event_ids(rows), member_ids)])
