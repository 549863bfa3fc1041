"""Clusters as one officer sees them, and what they decide."""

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

JUDGED = (Member.Role.REVIEWED, Member.Role.DISMISSED)
RISEN = (Member.Role.NEW, *JUDGED)
_DAYS_STILL_GROWING = 7


def _with_enough(user: User, roles: tuple[Member.Role, ...]) -> QuerySet[Cluster]:
    if Permission.REVIEW not in permissions_of(user):
        return Cluster.objects.none()
    seen = Member.objects.filter(role__in=roles, event__in=overseen_by(user)).values("cluster")
    return Cluster.objects.filter(
        pk__in=seen.annotate(n=Count("pk")).filter(n__gte=FEWEST_EVENTS).values("cluster")
    )


def clusters_visible_to(user: User) -> QuerySet[Cluster]:
    """Those of which the officer's own events would make a cluster."""
    return _with_enough(user, RISEN)


def alerts_for(user: User) -> QuerySet[Cluster]:
    return _with_enough(user, (Member.Role.NEW,))


def is_alert_for(user: User, cluster: Cluster) -> bool:
    return alerts_for(user).filter(pk=cluster.pk).exists()


@dataclass(frozen=True)
class SeenCluster:
    user: User
    cluster: Cluster

    def members(self, *roles: Member.Role) -> QuerySet[Event]:
        return overseen_by(self.user).filter(
            pk__in=self.cluster.members.filter(role__in=roles).values("event")
        )

    @cached_property
    def events(self) -> list[Event]:
        return list(newest_first(with_details(self.members(*RISEN)))[:EVENTS_A_REVIEW])

    @property
    def event_ids(self) -> list[int]:
        return [event.pk for event in self.events]

    @cached_property
    def explanation(self) -> GroupExplanation:
        first = self.cluster.found_on - timedelta(days=WINDOW * (WINDOWS_OF_HISTORY + 1))
        others = overseen_by(self.user).filter(day__gte=first)
        return explain_group(self.members(*RISEN), others, given_axes=catalogue().axes_of_kind(AxisKind.UNIT))

    @cached_property
    def words(self) -> list[str]:
        return shared_words(self.events)

    @property
    def tags_in_words(self) -> str:
        best = self.explanation.best
        is_apt = best.is_significant and best.inclusivity >= 0.5
        return ", or ".join(" with ".join(map(str, clause)) for clause in best.clauses) if is_apt else ""

    @property
    def title(self) -> str:
        by_words = (
            f"Reports that mention {', '.join(self.words)}" if self.words else "Reports that read alike"
        )
        return self.tags_in_words or by_words

    @cached_property
    def state(self) -> str:
        if self.cluster.watchers.filter(pk=self.user.pk).exists():
            return "watched"
        if is_alert_for(self.user, self.cluster):
            return "new"
        return "reviewed" if self.members(Member.Role.REVIEWED).exists() else "dismissed"

    @property
    def is_growing(self) -> bool:
        return (today() - self.cluster.growing_on).days < _DAYS_STILL_GROWING

    @cached_property
    def trend(self) -> Trend:
        """Four weeks to a point, up to the last day on which it grew."""
        last, points = self.cluster.growing_on, []
        first = Period.of(
            overseen_by(self.user), last - timedelta(days=WINDOW * (WINDOWS_OF_HISTORY + 1))
        ).since
        counts = Counter(
            (last - day).days // WINDOW
            for day in self.members(*Member.Role).values_list("day", flat=True)
            if day
        )
        for n in range(min((last - first).days // WINDOW, WINDOWS_OF_HISTORY), -1, -1):
            window = Period(last - timedelta(days=WINDOW * (n + 1) - 1), last - timedelta(days=WINDOW * n))
            label, narrowed = (
                f"{window.until.day} {window.until:%b %Y}",
                window.as_filter() | {"cluster": str(self.cluster.pk)},
            )
            points.append(Point(window.since, label, counts[n], counts[n], narrowed, signal=n == 0))
        usual = sum(point.value for point in points[:-1]) / max(len(points) - 1, 1)
        sentence = f"{counts[0]} in the four weeks to {points[-1].label}, where {usual:.1f} is usual."
        return Trend("Events like these in four weeks", points, centre=usual, signals=(sentence,))

    @cached_property
    def earlier_actions(self) -> list[Action]:
        alike = list(self.members(*Member.Role))
        terms = catalogue()
        named = [term for clause in self.explanation.best.clauses for term in clause]
        return tried_after(self.user, alike, [above for term in named for above in terms.ancestors(term)])

    @property
    def reviews(self) -> QuerySet[Review]:
        return reviews_visible_to(self.user).filter(clusters=self.cluster)

    @property
    def review_ids(self) -> list[int]:
        return [review.pk for review in self.reviews]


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
