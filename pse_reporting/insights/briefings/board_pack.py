"""The facts of the committee pack, read in a number of queries that does not grow with the archive."""

from dataclasses import dataclass, replace
from datetime import MINYEAR, date, timedelta

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Permission, require
from pse_reporting.events.listing import with_details
from pse_reporting.events.models import Event, Harm, Status
from pse_reporting.events.places.choosing import Origin, PlacedBy
from pse_reporting.events.places.narrowings import WithOrigin
from pse_reporting.events.selection import DatedBy, Selection
from pse_reporting.events.visibility import overseen_by, visible_to
from pse_reporting.insights.briefings.counting import Counted
from pse_reporting.insights.briefings.narrowings import ForTheBoard
from pse_reporting.insights.briefings.pack_actions import PackActions, pack_actions
from pse_reporting.insights.briefings.places import EVERYWHERE, Place
from pse_reporting.insights.briefings.rates import Rate, rates
from pse_reporting.insights.briefings.rises import Rise, rises_among
from pse_reporting.insights.briefings.serious_events import SeriousEvent, worst_of
from pse_reporting.insights.briefings.workload import Duty, duties_due, open_reviews
from pse_reporting.insights.clusters.seen_clusters import SeenCluster
from pse_reporting.insights.periods import Period, months_on
from pse_reporting.insights.trends.breakdowns import Breakdown, breakdown
from pse_reporting.insights.trends.control_limits import Trend
from pse_reporting.insights.trends.event_table import EventTable
from pse_reporting.insights.trends.series import WAIT_FOR_CLOSING, count_trend, wait_trend
from pse_reporting.limits import EVENTS_A_BRIEFING
from pse_reporting.remembering import remembering
from pse_reporting.reviews.models import Review
from pse_reporting.reviews.serious_events.tracker import PressingRows, most_pressing

LONG_OPEN = timedelta(days=30)
_SERIOUS_HARM = Selection(least_harm=Harm.MODERATE, placed_by=PlacedBy.AROSE)
_OUR_OWN = Selection(placed_by=PlacedBy.AROSE)
_SERIOUS_FROM_OUTSIDE = Selection(least_harm=Harm.MODERATE).narrowed(WithOrigin(Origin.ANOTHER_ORGANISATION))
_OPEN = Selection(statuses=tuple(Status.open()), dated_by=DatedBy.REPORTED)
_USUAL_MONTHS_BACK = 3


@dataclass(frozen=True)
class BoardPack:
    reader: User
    period: Period
    place: Place
    tracker: PressingRows
    # The events that happened in the period, and those of them that did serious harm.
    happened: Counted
    harmful: Counted
    harmful_from_outside: Counted  # These arose in other organisations, and are not in `harmful`.
    # The serious events that the board is told of, whenever they happened.
    for_the_board: Counted
    serious: list[SeriousEvent]  # These are only the worst of them, if there are many.
    # The events that are open today, those of them that are still new, and those reported long ago.
    backlog: Counted
    unread: Counted
    long_open: Counted
    open_reviews: list[Review]
    duties: list[Duty]
    charted: Period
    trend: Trend
    serious_trend: Trend
    closing: Trend
    rates: list[Rate]
    breakdown: Breakdown
    rises: list[Rise]
    actions: PackActions

    @property
    def open_review_count(self) -> int:
        return len(self.open_reviews)

    @property
    def serious_events(self) -> list[Event]:
        """With all that a list shows of them, which takes more queries."""
        events = with_details(Event.objects.all()).in_bulk([serious.event.pk for serious in self.serious])
        return [events[serious.event.pk] for serious in self.serious if serious.event.pk in events]

    @property
    def clusters(self) -> list[SeenCluster]:
        """They explain themselves, which takes more queries."""
        return SeenCluster.each_of(self.reader, [rise.cluster for rise in self.rises])


def board_period(officer: User, since: date | None, until: date | None) -> Period:
    """By default it runs up to today, from the start of the month three months back."""
    until = min(until or today(), today())
    if since is None:
        has_earlier_months = until.year > MINYEAR
        since = months_on(until, -_USUAL_MONTHS_BACK) if has_earlier_months else until
    return Period.of(visible_to(officer), since, until)


@remembering()
def board_pack(reader: User, period: Period, place: Place = EVERYWHERE) -> BoardPack:
    """The trends reach back two years, for comparison. The work in hand stands as it does today."""
    require(reader, Permission.READ_BOARD_PACK)
    events = place.limit(Selection()).events_for(reader)
    serious = place.limit(_SERIOUS_HARM).events_for(reader)
    two_years = Period.of(events | serious if place.units else events, until=period.until)
    charted = Period(min(two_years.since, period.since), two_years.until)
    table = EventTable.of(charted.within(events))
    selections = [
        Selection().between(period.since, period.until),
        _SERIOUS_HARM.between(period.since, period.until),
        _SERIOUS_FROM_OUTSIDE.between(period.since, period.until),
        _OUR_OWN.narrowed(ForTheBoard(period.since, period.until)),
        _OPEN,
        replace(_OPEN, statuses=(Status.NEW,)),
        replace(_OPEN, until=today() - LONG_OPEN - timedelta(days=1)),
    ]
    counted = Counted.each_of([place.limit(selection) for selection in selections], reader)
    happened, harmful, from_outside, for_the_board, backlog, unread, long_open = counted
    rises = [] if reader.is_only_counting else rises_among(place.concerned_in(overseen_by(reader)), period)
    return BoardPack(
        reader=reader,
        period=period,
        place=place,
        tracker=_tracker(reader, place),
        happened=happened,
        harmful=harmful,
        harmful_from_outside=from_outside,
        for_the_board=for_the_board,
        serious=worst_of(for_the_board.events, period),
        backlog=backlog,
        unread=unread,
        long_open=long_open,
        open_reviews=open_reviews(reader, place),
        duties=duties_due(events, period),
        charted=charted,
        trend=count_trend(table, charted),
        serious_trend=count_trend(EventTable.of(charted.within(serious)), charted),
        closing=wait_trend(table, WAIT_FOR_CLOSING, charted),
        rates=rates(reader, place, period, charted),
        breakdown=breakdown(table.within(period)),
        rises=rises,
        actions=pack_actions(reader, place, events, period, charted),
    )


def _tracker(reader: User, place: Place) -> PressingRows:
    """An officer's has only her own events, even if she is an executive for others."""
    pressing = most_pressing(reader, place.unit_ids, EVENTS_A_BRIEFING)
    if reader.is_only_counting:
        return replace(pressing, rows=[row.without_details() for row in pressing.rows])
    return pressing
