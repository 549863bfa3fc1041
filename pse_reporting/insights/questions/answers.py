"""Answering a question from the factor maps and the recommender."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.db.models import QuerySet

from patterns.questions import Asks
from pse_reporting.accounts.models import User
from pse_reporting.events.filtering import EventFilter
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import visible_to
from pse_reporting.insights.factors.seen_edges import SeenEdge, seen_edges, without_broader
from pse_reporting.insights.models import Edge
from pse_reporting.insights.questions.parsing import ParsedQuestion
from pse_reporting.insights.recommender.candidates import Recommendation
from pse_reporting.insights.recommender.recommendations import recommend
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_MOST_EDGES = 20
_NEWEST_EVENTS_LOOKED_AT = 200


@dataclass(frozen=True)
class Answer:
    """What is said beside the events themselves. Only the part that was asked for is filled."""

    edges: list[SeenEdge] = field(default_factory=list)
    recommendations: list[Recommendation] = field(default_factory=list)


def events_asked_about(user: User, question: ParsedQuestion) -> QuerySet[Event]:
    filter_values = {
        "terms": question.terms,
        "unit": question.unit,
        "since": question.since,
        "until": question.until,
        "harm": question.harm,
        "least_harm": question.least_harm,
        "kind": question.kind,
    }
    events: QuerySet[Event] = EventFilter(filter_values, visible_to(user)).qs
    return events


def answer_question(user: User, asks: str, events: QuerySet[Event], terms: Collection[Term]) -> Answer:
    """`events` are those asked about, which the user must be allowed to see. `terms` are those named."""
    if asks == Asks.GOES_WITH:
        return Answer(edges=_what_goes_with(events, terms))
    if asks == Asks.TRIED:
        return Answer(recommendations=_what_was_tried(user, events, terms))
    return Answer()


def _what_goes_with(events: QuerySet[Event], terms: Collection[Term]) -> list[SeenEdge]:
    """The edges of the terms and of those under them, the commonest in these events first."""
    taxonomy = catalogue()
    asked_term_ids: list[int] = []
    for term in terms:
        asked_term_ids.extend(taxonomy.descendant_ids(term))
    asked_axis_ids = {term.axis_id for term in terms}

    edges = Edge.objects.all()
    if edges.filter(map__target__in=asked_axis_ids).exists():
        edges = edges.filter(target__in=asked_term_ids)
    elif edges.filter(map__source__in=asked_axis_ids).exists():
        edges = edges.filter(source__in=asked_term_ids)
    # An edge between two of the terms would only repeat the question.
    edges = edges.exclude(source__in=asked_term_ids, target__in=asked_term_ids)

    distinct_edges = without_broader(seen_edges(events, edges))
    commonest_first = sorted(distinct_edges, key=lambda seen: -seen.events)
    return commonest_first[:_MOST_EDGES]


def _what_was_tried(user: User, events: QuerySet[Event], terms: Collection[Term]) -> list[Recommendation]:
    newest = list(newest_first(with_details(events))[:_NEWEST_EVENTS_LOOKED_AT])
    return recommend(user, {term.pk: 1 for term in terms}, newest)
