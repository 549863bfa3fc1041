"""The board pack: a period's trends, serious events, clusters and corrective actions."""

from dataclasses import dataclass
from datetime import MINYEAR, date

from django.db.models import QuerySet

from ontology import AxisKind
from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import SERIOUS_HARMS, Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.clusters.seen_clusters import SeenCluster
from pse_reporting.insights.clusters.sight import clusters_visible_to
from pse_reporting.insights.periods import Period, months_on
from pse_reporting.insights.trends.breakdowns import Breakdown, breakdown
from pse_reporting.insights.trends.control_limits import Trend
from pse_reporting.insights.trends.series import WAIT_FOR_CLOSING, count_trend, wait_trend
from pse_reporting.limits import EVENTS_A_BRIEFING
from pse_reporting.reviews.corrective_actions.effects import Outcome, outcome_of
from pse_reporting.reviews.corrective_actions.sight import reviewed_actions
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term

_USUAL_MONTHS_BACK = 3


@dataclass(frozen=True)
class Fix:
    """A corrective action that was done, and whether it held in the events that the officer may see."""

    action: Action
    outcome: Outcome

    @property
    def verdict_in_words(self) -> str:
        # The stored verdict is of the whole installation, so this officer's is put into the same words.
        return Action(verdict=self.outcome.effect.verdict).verdict_in_words


@dataclass(frozen=True)
class BoardPack:
    period: Period
    trend: Trend
    serious_trend: Trend
    closing: Trend
    breakdown: Breakdown
    serious_count: int
    serious: QuerySet[Event]  # These are only the worst, if there are many.
    clusters: list[SeenCluster]
    overdue: QuerySet[Action]
    fixes: list[Fix]

    @property
    def lists_every_serious_event(self) -> bool:
        return self.serious_count <= len(self.serious)

    @property
    def serious_with_terms(self) -> list[tuple[Event, list[Term]]]:
        """The board is given an event's terms and not its text, which could name someone."""
        taxonomy = catalogue()
        return [(event, _what_went_wrong(event, taxonomy)) for event in self.serious]


def board_period(officer: User, since: date | None, until: date | None) -> Period:
    """By default it runs up to today, from the start of the month three months back."""
    until = min(until or today(), today())
    if since is None:
        has_earlier_months = until.year > MINYEAR
        since = months_on(until, -_USUAL_MONTHS_BACK) if has_earlier_months else until
    return Period.of(visible_to(officer), since, until)


def board_pack(officer: User, period: Period) -> BoardPack:
    """The trends reach back two years, for comparison. Corrective actions stand as they do today."""
    require(officer, Permission.REVIEW)
    events = visible_to(officer)
    serious = events.filter(harm__in=SERIOUS_HARMS)
    serious_in_period = period.within(serious)
    two_years = Period.of(events, until=period.until)
    charted = Period(min(two_years.since, period.since), two_years.until)
    clusters = clusters_visible_to(officer).filter(found_on__lte=period.until, growing_on__gte=period.since)
    corrective_actions = reviewed_actions(officer).filter(dropped=False)
    return BoardPack(
        period=period,
        trend=count_trend(events, charted),
        serious_trend=count_trend(serious, charted),
        closing=wait_trend(events, WAIT_FOR_CLOSING, charted),
        breakdown=breakdown(period.within(events)),
        serious_count=serious_in_period.count(),
        serious=with_details(serious_in_period).order_by("-priority", "day")[:EVENTS_A_BRIEFING],
        clusters=[SeenCluster(officer, cluster) for cluster in clusters],
        overdue=corrective_actions.filter(done_on=None, due_on__lt=today()),
        fixes=_fixes(officer, corrective_actions.filter(done_on__range=(charted.since, period.until))),
    )


def _fixes(officer: User, done: QuerySet[Action]) -> list[Fix]:
    """Those that have something to measure, the latest first."""
    fixes = []
    for corrective_action in done.order_by("-done_on"):
        outcome = outcome_of(corrective_action, officer)
        if outcome:
            fixes.append(Fix(corrective_action, outcome))
    return fixes


def _what_went_wrong(event: Event, taxonomy: Catalogue) -> list[Term]:
    terms = [taxonomy.current(term_id) for term_id in event.term_ids()]
    return [term for term in terms if term.axis.kind == AxisKind.SUBJECT]
