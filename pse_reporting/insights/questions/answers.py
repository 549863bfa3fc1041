"""Answering a question from the graph."""

from collections.abc import Collection

from django.db.models import QuerySet

from pse_reporting.accounts.models import User
from pse_reporting.events.listing import newest_first, with_details
from pse_reporting.events.models import Event
from pse_reporting.insights.factors.seen_edges import SeenEdge, seen_edges, without_broader
from pse_reporting.insights.models import Edge
from pse_reporting.insights.recommender.candidates import Recommendation
from pse_reporting.insights.recommender.recommendations import recommend
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

_MOST_EDGES, _EVENTS_LOOKED_AT = 20, 200


def goes_with(events: QuerySet[Event], terms: Collection[Term]) -> list[SeenEdge]:
    """The edges of the terms and of those under them, counted in these events. What was asked is no
    answer."""
    known = catalogue()
    under = [known.terms[pk] for term in terms for pk in known.descendant_ids(term)]
    edges = Edge.objects.all()
    if edges.filter(map__target__in={term.axis_id for term in terms}).exists():
        edges = edges.filter(target__in=under)
    elif edges.filter(map__source__in={term.axis_id for term in terms}).exists():
        edges = edges.filter(source__in=under)
    seen = seen_edges(events, edges.exclude(source__in=under, target__in=under))
    return sorted(without_broader(seen), key=lambda each: -each.events)[:_MOST_EDGES]


def tried_for(user: User, events: QuerySet[Event], terms: Collection[Term]) -> list[Recommendation]:
    return recommend(
        user, {term.pk: 1 for term in terms}, list(newest_first(with_details(events))[:_EVENTS_LOOKED_AT])
    )
