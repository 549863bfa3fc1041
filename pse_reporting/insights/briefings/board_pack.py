"""The board pack: a period's trends, serious events, clusters and corrective actions."""

from dataclasses import dataclass
from datetime import MINYEAR, date

from django.db.models import Q, QuerySet

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.events.models import Event, Harm
from pse_reporting.events.places.choosing import Origin, PlacedBy
from pse_reporting.events.places.narrowings import WithOrigin
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import units_in_scope, visible_to
from pse_reporting.insights.briefings.briefed_actions import BriefedAction, as_briefed_to
from pse_reporting.insights.briefings.counting import Counted
from pse_reporting.insights.briefings.narrowings import ForTheBoard
from pse_reporting.insights.briefings.serious_events import SeriousEvent, worst_of
from pse_reporting.insights.clusters.seen_clusters import SeenCluster
from pse_reporting.insights.clusters.sight import clusters_visible_to
from pse_reporting.insights.periods import Period, months_on
from pse_reporting.insights.trends.breakdowns import Breakdown, breakdown
from pse_reporting.insights.trends.control_limits import Trend
from pse_reporting.insights.trends.series import WAIT_FOR_CLOSING, count_trend, wait_trend
from pse_reporting.reviews.corrective_actions.effects import Outcome, outcome_of
from pse_reporting.reviews.corrective_actions.owed import RECORDED_LATE, overdue_to_check, overdue_to_do
from pse_reporting.reviews.corrective_actions.sight import actions_for_units, reviewed_actions
from pse_reporting.reviews.models import Action

EVERY_EVENT = Selection()
SERIOUS_HARM = Selection(least_harm=Harm.MODERATE, placed_by=PlacedBy.AROSE)
_OUR_OWN = Selection(placed_by=PlacedBy.AROSE)
_SERIOUS_FROM_OUTSIDE = Selection(least_harm=Harm.MODERATE).narrowed(WithOrigin(Origin.ANOTHER_ORGANISATION))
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
    # The events that happened in the period, and those of them that did serious harm.
    happened: Counted
    harmful: Counted
    harmful_from_outside: Counted  # These arose in other organisations, and are not in `harmful`.
    # The serious events that the board is told of, whenever they happened.
    for_the_board: Counted
    serious: list[SeriousEvent]  # These are only the worst of them, if there are many.
    charted: Period
    trend: Trend
    serious_trend: Trend
    closing: Trend
    breakdown: Breakdown
    clusters: list[SeenCluster]
    overdue: list[BriefedAction]
    overdue_checks: list[BriefedAction]
    # Those that were accepted in the period, but were overdue when they were recorded as done.
    recorded_late: list[BriefedAction]
    fixes: list[Fix]

    @property
    def serious_events(self) -> list[Event]:
        return [serious.event for serious in self.serious]


def board_period(officer: User, since: date | None, until: date | None) -> Period:
    """By default it runs up to today, from the start of the month three months back."""
    until = min(until or today(), today())
    if since is None:
        has_earlier_months = until.year > MINYEAR
        since = months_on(until, -_USUAL_MONTHS_BACK) if has_earlier_months else until
    return Period.of(visible_to(officer), since, until)


def board_pack(officer: User, period: Period) -> BoardPack:
    """The trends reach back two years, for comparison. Corrective actions stand as they do today."""
    require(officer, Permission.READ_BOARD_PACK)
    events = EVERY_EVENT.events_for(officer)
    two_years = Period.of(events, until=period.until)
    charted = Period(min(two_years.since, period.since), two_years.until)
    happened = Counted.of(EVERY_EVENT.between(period.since, period.until), officer)
    for_the_board = Counted.of(_OUR_OWN.narrowed(ForTheBoard(period.since, period.until)), officer)
    clusters = clusters_visible_to(officer).filter(found_on__lte=period.until, growing_on__gte=period.since)
    corrective_actions = _corrective_actions_of(officer)
    done = reviewed_actions(officer).filter(dropped=False, done_on__range=(charted.since, period.until))
    accepted = corrective_actions.filter(accepted_on__range=(period.since, period.until))
    return BoardPack(
        period=period,
        happened=happened,
        harmful=Counted.of(SERIOUS_HARM.between(period.since, period.until), officer),
        harmful_from_outside=Counted.of(_SERIOUS_FROM_OUTSIDE.between(period.since, period.until), officer),
        for_the_board=for_the_board,
        serious=worst_of(for_the_board.events, period),
        charted=charted,
        trend=count_trend(events, charted),
        serious_trend=count_trend(SERIOUS_HARM.events_for(officer), charted),
        closing=wait_trend(events, WAIT_FOR_CLOSING, charted),
        breakdown=breakdown(happened.events),
        clusters=[SeenCluster(officer, cluster) for cluster in clusters],
        overdue=as_briefed_to(officer, corrective_actions.filter(overdue_to_do(today()))),
        overdue_checks=as_briefed_to(officer, corrective_actions.filter(overdue_to_check(today()))),
        recorded_late=as_briefed_to(officer, accepted.filter(RECORDED_LATE)),
        fixes=_fixes(officer, done),
    )


def _corrective_actions_of(officer: User) -> QuerySet[Action]:
    """With those for the officer's units whose reviews also cover another site."""
    for_their_units = actions_for_units(officer, units_in_scope(officer))
    return Action.objects.filter(Q(pk__in=reviewed_actions(officer)) | Q(pk__in=for_their_units))


def _fixes(officer: User, done: QuerySet[Action]) -> list[Fix]:
    """Those that have something to measure, the latest first."""
    fixes = []
    for corrective_action in done.order_by("-done_on"):
        outcome = outcome_of(corrective_action, officer)
        if outcome:
            fixes.append(Fix(corrective_action, outcome))
    return fixes
