"""What an officer decides about a cluster: to watch it, dismiss it or review it."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from pse_reporting.accounts.models import User
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.insights.clusters.seen_clusters import ClusterState, SeenCluster
from pse_reporting.insights.clusters.sight import is_visible_to
from pse_reporting.insights.models import Cluster, Member
from pse_reporting.limits import NAME_LENGTH
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.models import Review


@transaction.atomic
def watch_cluster(*, officer: User, cluster: Cluster) -> None:
    """The officer is told whenever it grows. Any dismissal of their events is taken back."""
    seen = _require_sight_of(officer, cluster)
    _change_own_members(seen, Member.Role.DISMISSED, to=Member.Role.NEW)
    cluster.watchers.add(officer)
    audit.record(officer, "cluster.watched", cluster)


@transaction.atomic
def dismiss_cluster(*, officer: User, cluster: Cluster) -> ClusterState:
    """It comes back only if later events alone are beyond chance. Returns its new state for this officer."""
    seen = _require_sight_of(officer, cluster)
    if not seen.is_watched and not _has_new_events(seen):
        raise NothingChangedError(f"Nothing was dismissed, because it has been {seen.state} already.")
    _judge(seen, Member.Role.DISMISSED)
    # `seen` remembers how things stood before.
    return SeenCluster(officer, cluster).state


@transaction.atomic
def review_cluster(*, officer: User, cluster: Cluster) -> Review:
    """Start a thematic review of its events, unless it has a review and nothing has been added since."""
    # The lock keeps two presses from starting two reviews.
    Cluster.objects.select_for_update().get(pk=cluster.pk)
    seen = _require_sight_of(officer, cluster)
    existing = seen.reviews.first()
    if existing and not _has_new_events(seen):
        return existing

    title = seen.title[:NAME_LENGTH]
    review = start_review(user=officer, title=title, kind=Review.Kind.THEMATIC, events=seen.events)
    cluster.reviews.add(review)
    _change_own_members(seen, Member.Role.DISMISSED, to=Member.Role.REVIEWED)
    _judge(seen, Member.Role.REVIEWED)
    return review


def _require_sight_of(officer: User, cluster: Cluster) -> SeenCluster:
    if not is_visible_to(officer, cluster):
        raise PermissionDenied
    return SeenCluster(officer, cluster)


def _has_new_events(seen: SeenCluster) -> bool:
    return seen.members(Member.Role.NEW).exists()


def _judge(seen: SeenCluster, role: Member.Role) -> None:
    _change_own_members(seen, Member.Role.NEW, to=role)
    seen.cluster.watchers.remove(seen.user)
    audit.record(seen.user, f"cluster.{role}", seen.cluster)


def _change_own_members(seen: SeenCluster, role: Member.Role, *, to: Member.Role) -> None:
    """An officer decides only for the events that they may see."""
    seen.cluster.members.filter(event__in=seen.members(role)).update(role=to)
