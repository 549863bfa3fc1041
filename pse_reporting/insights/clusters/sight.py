"""Which clusters an officer may see, and which of those are alerts."""

from django.db.models import Count, QuerySet

from patterns.clusters import FEWEST_EVENTS
from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import Permission, permissions_of
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import is_among, overseen_by
from pse_reporting.insights.models import Cluster, Member

JUDGED_ROLES = (Member.Role.REVIEWED, Member.Role.DISMISSED)
ROLES_IN_THE_RISE = (Member.Role.NEW, *JUDGED_ROLES)


def members_among(events: QuerySet[Event]) -> QuerySet[Member]:
    return Member.objects.filter(is_among(events))


def clusters_visible_to(user: User) -> QuerySet[Cluster]:
    return _with_enough_own_events(user, ROLES_IN_THE_RISE)


def alerts_for(user: User) -> QuerySet[Cluster]:
    """The clusters with enough events that nobody has yet reviewed or dismissed."""
    return _with_enough_own_events(user, (Member.Role.NEW,))


def past_clusters_for(user: User) -> QuerySet[Cluster]:
    return clusters_visible_to(user).exclude(pk__in=alerts_for(user))


def is_visible_to(user: User, cluster: Cluster) -> bool:
    return clusters_visible_to(user).filter(pk=cluster.pk).exists()


def is_alert_for(user: User, cluster: Cluster) -> bool:
    return alerts_for(user).filter(pk=cluster.pk).exists()


def _with_enough_own_events(user: User, roles: tuple[Member.Role, ...]) -> QuerySet[Cluster]:
    """An officer's own events must be enough to make the cluster, or it would tell them of another site's."""
    if Permission.REVIEW not in permissions_of(user):
        return Cluster.objects.none()
    own_members = members_among(overseen_by(user)).filter(role__in=roles)
    counted = own_members.values("cluster").annotate(own_events=Count("pk"))
    return Cluster.objects.filter(pk__in=counted.filter(own_events__gte=FEWEST_EVENTS).values("cluster"))
