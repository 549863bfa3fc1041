"""A unit's huddle, its version for all staff, and the board pack."""

from dataclasses import dataclass

from django.db.models import QuerySet

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import SERIOUS_HARMS, Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.briefings.huddles import MOST_LISTED
from pse_reporting.insights.clusters.seen_clusters import SeenCluster, clusters_visible_to
from pse_reporting.insights.periods import Period
from pse_reporting.insights.trends.breakdowns import Breakdown, breakdown
from pse_reporting.insights.trends.control_limits import Trend
from pse_reporting.insights.trends.series import count_trend, wait_trend
from pse_reporting.reviews.corrective_actions.effects import Outcome, outcome_of, reviewed_actions
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term


@dataclass(frozen=True)
class Fix:
    action: Action
    outcome: Outcome

    @property
    def in_words(self) -> str:
        return Action(verdict=self.outcome.effect.verdict).verdict_in_words


@dataclass(frozen=True)
class BoardPack:
    period: Period
    trend: Trend
    serious_trend: Trend
    closing: Trend
    breakdown: Breakdown
    serious_count: int
    serious: QuerySet[Event]
    clusters: list[SeenCluster]
    overdue: QuerySet[Action]
    fixes: list[Fix]

    @property
    def serious_with_terms(self) -> list[tuple[Event, list[Term]]]:
        """Terms and not text, which could name someone to the board."""
        terms = catalogue()
        tagged = ((event, map(terms.current, event.term_ids())) for event in self.serious)
        return [
            (event, [term for term in own if term.axis.kind == AxisKind.SUBJECT]) for event, own in tagged
        ]


def board_pack(officer: User, period: Period) -> BoardPack:
    """The trends reach back two years, to set the period against them. Actions stand as they do today."""
    require(officer, Permission.REVIEW)
    events = visible_to(officer)
    serious = events.filter(harm__in=SERIOUS_HARMS)
    longer = Period.of(events, until=period.until)
    longer = Period(min(longer.since, period.since), longer.until)
    actions = reviewed_actions(officer).filter(dropped=False)
    found = clusters_visible_to(officer).filter(found_on__lte=period.until, growing_on__gte=period.since)
    return BoardPack(
        period,
        count_trend(events, longer),
        count_trend(serious, longer),
        wait_trend(events, "closed", longer),
        breakdown(period.within(events)),
        period.within(serious).count(),
        with_details(period.within(serious)).order_by("-priority", "day")[:MOST_LISTED],
        [SeenCluster(officer, cluster) for cluster in found],
        actions.filter(done_on=None, due_on__lt=today()),
        [
            Fix(action, outcome)
            for action in actions.filter(done_on__range=(longer.since, period.until)).order_by("-done_on")
            if (outcome := outcome_of(action, officer))
        ],
    )
