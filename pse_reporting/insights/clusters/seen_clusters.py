"""A cluster as one officer sees it, worked out from their own events."""

from collections import Counter
from collections.abc import Iterable
from datetime import timedelta
from enum import StrEnum
from functools import cached_property
from typing import Self

import numpy as np
from django.db.models import QuerySet
from django.template.defaultfilters import pluralize

from ontology import AxisKind
from patterns.clusters import FEWEST_EVENTS, WINDOW, WINDOWS_OF_HISTORY
from pse_reporting.accounts.models import User, today
from pse_reporting.days import day_label
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import overseen_by
from pse_reporting.insights.clusters.own_part import WINDOW_AND_HISTORY, OwnMember, OwnPart
from pse_reporting.insights.clusters.sight import ROLES_IN_THE_RISE
from pse_reporting.insights.models import Cluster, Member
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.comparing import GroupExplanation, terms_that_may_explain
from pse_reporting.insights.trends.control_limits import Point, Trend
from pse_reporting.limits import EVENTS_A_REVIEW
from pse_reporting.reviews.corrective_actions.precedents import tried_after
from pse_reporting.reviews.investigations.sight import reviews_visible_to
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_DAYS_STILL_GROWING = 7
_DAYS_A_MONTH = 30.4
_LEAST_SHARE_FOR_A_TITLE = 0.5


def usual_in_words(events_a_window: float) -> str:
    """Less than one event in four weeks is told as the time between them."""
    if events_a_window == 0:
        return "The months before had none."
    if round(events_a_window) >= 1:
        return f"Four weeks usually bring about {round(events_a_window):,}."
    months = round(WINDOW / events_a_window / _DAYS_A_MONTH)
    return f"Before that, there was about one every {months} months."


class ClusterState(StrEnum):
    NEW = "new"
    WATCHED = "watched"
    REVIEWED = "reviewed"
    DISMISSED = "dismissed"


class SeenCluster:
    def __init__(self, user: User, cluster: Cluster, own_part: OwnPart | None = None) -> None:
        self.user = user
        self.cluster = cluster
        self._own_part = own_part or OwnPart(user, [cluster])

    @classmethod
    def each_of(cls, user: User, clusters: Iterable[Cluster]) -> list[Self]:
        """They share the queries for their titles, states and trends."""
        own_part = OwnPart(user, list(clusters))
        return [cls(user, cluster, own_part) for cluster in own_part.clusters]

    def _own_members(self, *roles: Member.Role) -> list[OwnMember]:
        return [member for member in self._own_part.members[self.cluster.pk] if member.role in roles]

    def members(self, *roles: Member.Role) -> QuerySet[Event]:
        """The officer's own events that have one of these roles in the cluster."""
        event_ids = self.cluster.members.filter(role__in=roles).values("event")
        return overseen_by(self.user).filter(pk__in=event_ids)

    @cached_property
    def events(self) -> list[Event]:
        """The newest events of the rise, as many as one review can take."""
        in_the_rise = with_details(self.members(*ROLES_IN_THE_RISE))
        return list(newest_first(in_the_rise)[:EVENTS_A_REVIEW])

    @property
    def event_ids(self) -> list[int]:
        return [event.pk for event in self.events]

    @cached_property
    def explanation(self) -> GroupExplanation:
        event_ids = [member.event_id for member in self._own_members(*ROLES_IN_THE_RISE)]
        matrix = self._own_part.terms_around(self.cluster, event_ids)
        unit_axes = matrix.catalogue.axes_of_kind(AxisKind.UNIT)
        may_explain = terms_that_may_explain(matrix.catalogue, given_terms=(), given_axes=unit_axes)
        return GroupExplanation(matrix, np.array(event_ids, int), may_explain)

    @cached_property
    def words(self) -> list[str]:
        return self._own_part.words[self.cluster.pk].best()

    @property
    def tags_in_words(self) -> str:
        """The terms that set its events apart, or nothing if none describes enough of them."""
        best = self.explanation.best
        if best.is_significant and best.inclusivity >= _LEAST_SHARE_FOR_A_TITLE:
            return best.label_without_quotes
        return ""

    @property
    def title(self) -> str:
        if self.tags_in_words:
            return self.tags_in_words
        if self.words:
            return f"Reports that mention {', '.join(self.words)}"
        return "Reports that read alike"

    @cached_property
    def is_watched(self) -> bool:
        return self.cluster.pk in self._own_part.watched_ids

    @cached_property
    def state(self) -> ClusterState:
        if self.is_watched:
            return ClusterState.WATCHED
        if len(self._own_members(Member.Role.NEW)) >= FEWEST_EVENTS:
            return ClusterState.NEW
        if self._own_members(Member.Role.REVIEWED):
            return ClusterState.REVIEWED
        return ClusterState.DISMISSED

    @property
    def offers_review(self) -> bool:
        return self.state != ClusterState.REVIEWED

    @property
    def offers_watching(self) -> bool:
        return self.state in (ClusterState.NEW, ClusterState.DISMISSED)

    @property
    def offers_dismissal(self) -> bool:
        return self.state in (ClusterState.NEW, ClusterState.WATCHED)

    @property
    def is_growing(self) -> bool:
        return (today() - self.cluster.growing_on).days < _DAYS_STILL_GROWING

    @cached_property
    def trend(self) -> Trend:
        """It has a point for each four weeks, up to the last day on which the cluster grew."""
        last_day = self.cluster.growing_on
        first_day = Period.not_before(self._own_part.first_report, since=last_day - WINDOW_AND_HISTORY).since
        earlier_windows = min((last_day - first_day).days // WINDOW, WINDOWS_OF_HISTORY)

        days = [member.day for member in self._own_members(*Member.Role)]
        count_by_windows_ago = Counter((last_day - day).days // WINDOW for day in days if day)
        points = [
            self._point(windows_ago, count_by_windows_ago[windows_ago])
            for windows_ago in reversed(range(earlier_windows + 1))
        ]

        *earlier, latest = points
        usual = sum(point.value for point in earlier) / max(len(earlier), 1)
        rise = f"{latest.events:,} event{pluralize(latest.events)} in the four weeks to {latest.label}."
        return Trend(
            "Events like these in four weeks",
            points,
            centre=usual,
            signals=(f"{rise} {usual_in_words(usual)}",),
            is_latest_signal_up=True,
        )

    @property
    def counts(self) -> list[int]:
        return [point.events for point in self.trend.points]

    def _point(self, windows_ago: int, count: int) -> Point:
        until = self.cluster.growing_on - timedelta(days=WINDOW * windows_ago)
        window = Period(until - timedelta(days=WINDOW - 1), until)
        return Point(
            day=window.since,
            label=day_label(window.until),
            value=count,
            events=count,
            filter={**window.as_filter(), "cluster": str(self.cluster.pk)},
            signal=windows_ago == 0,
        )

    @cached_property
    def earlier_actions(self) -> list[Action]:
        """The corrective actions that followed its events, or were aimed at the terms that describe it."""
        taxonomy = catalogue()
        terms: list[Term] = []
        for clause in self.explanation.best.clauses:
            for term in clause:
                terms.extend(taxonomy.ancestors(term))
        return tried_after(self.user, list(self.members(*Member.Role)), terms)

    @property
    def reviews(self) -> QuerySet[Review]:
        return reviews_visible_to(self.user).filter(clusters=self.cluster)

    @property
    def review_ids(self) -> list[int]:
        return [review.pk for review in self.reviews]
