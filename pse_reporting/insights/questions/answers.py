"""Answering a question with counts, rates, charts, the factor maps or the recommender."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from django.db.models import Max, QuerySet

from patterns.questions import Asks, By
from pse_reporting.accounts.models import Unit, User
from pse_reporting.events import selection_words
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import units_in_scope, visible_to
from pse_reporting.insights.factors.seen_edges import SeenEdge, seen_edges, without_broader
from pse_reporting.insights.models import Edge
from pse_reporting.insights.periods import Period
from pse_reporting.insights.questions import verdicts
from pse_reporting.insights.questions.figures import Row, counted, rate_of, table_of, whole_period
from pse_reporting.insights.questions.question import Question
from pse_reporting.insights.questions.tables import for_each_term, rows_by
from pse_reporting.insights.recommender.candidates import Recommendation
from pse_reporting.insights.recommender.recommendations import recommend
from pse_reporting.insights.trends.control_limits import Trend
from pse_reporting.insights.trends.rate_units import units_covered
from pse_reporting.insights.trends.series import count_trend, rate_trend
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_MOST_EDGES = 20
_NEWEST_EVENTS_LOOKED_AT = 200


@dataclass(frozen=True)
class Answer:
    """Beside the count, only the part that was asked for is filled."""

    selection: Selection  # That of the question, with the days of its chart if it has one.
    count: int
    verdict: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    trends: list[Trend] = field(default_factory=list)
    edges: list[SeenEdge] = field(default_factory=list)
    recommendations: list[Recommendation] = field(default_factory=list)

    @property
    def has_rates(self) -> bool:
        return any(row.rate for row in self.rows)


def units_out_of_sight(user: User, selection: Selection) -> list[Unit]:
    """A count for one of these would look like the answer, and not be."""
    in_sight = set(units_in_scope(user))
    return [unit for unit in selection.units if unit not in in_sight]


def answer_question(user: User, question: Question) -> Answer:
    """Raises `ValidationError` if a chart or a rate is asked of days that have not come."""
    selection = question.selection
    if question.asks == Asks.TREND:
        return _trend(user, selection)
    events = selection.events_for(user)
    answer = Answer(selection, events.count())
    match question.asks:
        case Asks.GOES_WITH:
            return replace(answer, edges=_what_goes_with(user, events, selection.wanted_terms))
        case Asks.TRIED:
            return replace(answer, recommendations=_what_was_tried(user, events, selection.wanted_terms))
        case Asks.RATE:
            return replace(answer, verdict=verdicts.on_rate(rate_of(user, selection), answer.count))
        case Asks.BREAKDOWN:
            by = question.by or By.UNIT
            rows = rows_by(user, selection, by)
            return replace(answer, rows=rows, verdict=verdicts.on_breakdown(rows, by, answer.count))
        case Asks.SHARE if question.other:
            return _share(user, answer, question.other)
        case Asks.COMPARISON if question.other:
            return _comparison(user, answer, question.other)
        case _:
            latest = events.aggregate(latest=Max(selection.dated_by.day))["latest"]
            verdict = verdicts.on_the_latest(latest, selection.dated_by)
            return replace(answer, rows=for_each_term(user, selection), verdict=verdict)


def _trend(user: User, selection: Selection) -> Answer:
    period = Period.of(visible_to(user), selection.since, selection.until, selection.dated_by)
    selection = selection.between(period.since, period.until)
    events = table_of(user, selection)
    trends = [count_trend(events, period)]
    verdict = [verdicts.on_trend(trends[0])]
    rates = rate_trend(events, units_covered(selection, user), selection.placed_by, period)
    if any(point.events for point in rates.points):
        trends.append(rates)
        on_rates = verdicts.on_trend(rates)
        is_the_same = on_rates == verdict[0]
        verdict.append(
            "The rate per 1,000 bed-days says the same." if is_the_same else f"As a rate: {on_rates}"
        )
    return Answer(selection, len(events.ids), verdict, trends=trends)


def _share(user: User, answer: Answer, of: Selection) -> Answer:
    whole = counted(user, of.sentence(), of)
    # A selection that was corrected by hand may reach outside the whole.
    within = answer.selection.apply(of.events_for(user), user).count()
    part = Row(answer.selection.sentence(), answer.selection, within)
    return replace(answer, rows=[part, whole], verdict=verdicts.on_share(part, whole))


def _comparison(user: User, answer: Answer, other: Selection) -> Answer:
    rows = [
        counted(user, selection_words.days(selection.since, selection.until), selection, with_rate=True)
        for selection in (answer.selection, other)
    ]
    verdict = verdicts.on_periods(
        rows[0], rows[1], whole_period(user, answer.selection), whole_period(user, other)
    )
    return replace(answer, rows=rows, verdict=verdict)


def _what_goes_with(user: User, events: QuerySet[Event], terms: Collection[Term]) -> list[SeenEdge]:
    """The edges of the terms and of those under them, the commonest in these events first."""
    taxonomy = catalogue()
    asked_term_ids = taxonomy.ids_under(terms)
    asked_axis_ids = {term.axis_id for term in terms}

    edges = Edge.objects.all()
    if edges.filter(map__target__in=asked_axis_ids).exists():
        edges = edges.filter(target__in=asked_term_ids)
    elif edges.filter(map__source__in=asked_axis_ids).exists():
        edges = edges.filter(source__in=asked_term_ids)
    # An edge between two of the terms would only repeat the question.
    edges = edges.exclude(source__in=asked_term_ids, target__in=asked_term_ids)

    distinct_edges = without_broader(seen_edges(user, edges, among=events))
    commonest_first = sorted(distinct_edges, key=lambda seen: -seen.events)
    return commonest_first[:_MOST_EDGES]


def _what_was_tried(user: User, events: QuerySet[Event], terms: Collection[Term]) -> list[Recommendation]:
    newest = list(newest_first(with_details(events))[:_NEWEST_EVENTS_LOOKED_AT])
    return recommend(user, {term.pk: 1 for term in terms}, newest)
