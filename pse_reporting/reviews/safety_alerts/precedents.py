"""Has it happened here? The events that are like a safety alert, or that name its products."""

from dataclasses import dataclass

import numpy as np

from ontology import AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.events.id_sets import among
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import events_in, scope_of, visible_to
from pse_reporting.matching.search.similar import Options, SimilarCase, count_close, similar_to_query
from pse_reporting.matching.text.cases import case_of_text
from pse_reporting.matching.text.suggestions import WORTH_OFFERING
from pse_reporting.reviews.safety_alerts.models import SafetyAlert
from pse_reporting.reviews.safety_alerts.naming import ids_naming
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term
from similarity import Case

_MOST_LISTED = 25
_MOST_DISTANT = 10


@dataclass(frozen=True)
class Named:
    """The events whose reports name one product."""

    name: str
    count: int
    newest: list[Event]


@dataclass(frozen=True)
class Here:
    """All of it is of the events that one reader may see."""

    close_count: int
    closest: list[SimilarCase]
    distant: list[SimilarCase]  # These are given only where none is close.
    named: list[Named]


def query_of(alert: SafetyAlert) -> Case:
    """It is the same for every reader, and for the worker that flags later events."""
    tags = catalogue().tags(term.pk for term in alert.terms.all())
    return case_of_text(alert.hazard, tags)


def happened_here(reader: User, alert: SafetyAlert) -> Here:
    query = query_of(alert)
    cases = similar_to_query(reader, query, Options(top=_MOST_LISTED))
    closest = [case for case in [*cases.serious, *cases.ranked] if case.match.close]
    return Here(
        close_count=count_close(reader, query),
        closest=closest,
        distant=[] if closest else cases.ranked[:_MOST_DISTANT],
        named=[_named(name, reader) for name in alert.names],
    )


def _named(name: str, reader: User) -> Named:
    ids = ids_naming(name, events_in(scope_of(reader), uncounted=True))
    events = visible_to(reader).filter(among(np.fromiter(ids, np.int64)))
    return Named(name, events.count(), list(events.order_by("-day", "-pk")[:_MOST_LISTED]))


def subjects_of(alert: SafetyAlert) -> list[Term]:
    """What went wrong, by its terms or else by the likeliest suggestion. Its actions should prevent that."""
    taxonomy = catalogue()
    query = query_of(alert)
    subjects = []
    for axis in taxonomy.axes_of_kind(AxisKind.SUBJECT):
        confidences = query.terms().get(axis.name, {})
        least = max([*confidences.values(), WORTH_OFFERING])
        subjects += [taxonomy.term(axis.name, code) for code in confidences if confidences[code] >= least]
    return subjects
