"""What an officer decides about a cluster."""

from collections import Counter
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, QuerySet
from ontology import AxisKind
from patterns.clusters import FEWEST_EVENTS, WINDOW, WINDOWS_OF_HISTORY
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, permissions_of
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import NothingChangedError
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import overseen_by
from pse_reporting.insights.models import Cluster, Member
from pse_reporting.insights.periods import Period
from pse_reporting.insights.shared_words import shared_words
from pse_reporting.insights.trends.comparing import GroupExplanation, explain_group
from pse_reporting.insights.trends.control_limits import Point, Trend
from pse_reporting.limits import EVENTS_A_REVIEW
from pse_reporting.reviews.corrective_actions.effects import tried_after
from pse_reporting.reviews.investigations.reviewing import start_review
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.insights.clusters.seen_clusters import JUDGED, RISEN, _DAYS_STILL_GROWING, _with_enough, clusters_visible_to, alerts_for, is_alert_for, SeenCluster

def _seen(officer: User, cluster: Cluster) -> SeenCluster:
    if not clusters_visible_to(officer).filter(pk=cluster.pk).exists():
        raise PermissionDenied
    return SeenCluster(officer, cluster)
def _judge(seen: SeenCluster, role: Member.Role) -> None:
    """An officer decides only for the events that they can see."""
    seen.cluster.members.filter(event__in=seen.members(Member.Role.NEW)).update(role=role)
    seen.cluster.watchers.remove(seen.user)
    audit.record(seen.user, f"cluster.{role}", seen.cluster)
@transaction.atomic
def dismiss_cluster(*, officer: User, cluster: Cluster) -> str:
    """It returns only if later events alone are beyond chance. Returns its state for this officer."""
    seen = _seen(officer, cluster)
    is_watching = cluster.watchers.filter(pk=officer.pk).exists()
    if not is_watching and not seen.members(Member.Role.NEW).exists():
        raise NothingChangedError(f"Nothing was dismissed, because it has been {seen.state} already.")
    _judge(seen, Member.Role.DISMISSED)
    return SeenCluster(officer, cluster).state
@transaction.atomic
def watch_cluster(*, officer: User, cluster: Cluster) -> None:
    seen = _seen(officer, cluster)
    cluster.members.filter(event__in=seen.members(Member.Role.DISMISSED)).update(role=Member.Role.NEW)
    cluster.watchers.add(officer)
    audit.record(officer, "cluster.watched", cluster)
@transaction.atomic
def review_cluster(*, officer: User, cluster: Cluster) -> Review:
    Cluster.objects.select_for_update().get(pk=cluster.pk)
    seen = _seen(officer, cluster)
    if not seen.members(Member.Role.NEW).exists() and (started := seen.reviews.first()):
        return started
    review = start_review(user=officer, title=seen.title[:200], kind=Review.Kind.THEMATIC, events=seen.events)
    cluster.reviews.add(review)
    cluster.members.filter(event__in=seen.members(Member.Role.DISMISSED)).update(role=Member.Role.NEW)
    _judge(seen, Member.Role.REVIEWED)
    return review
