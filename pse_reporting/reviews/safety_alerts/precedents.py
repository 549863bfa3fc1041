"""Has it happened here? The events that are like a safety alert, or that name its products."""

from dataclasses import dataclass

from ontology import AxisKind
from pse_reporting.accounts.models import User
from pse_reporting.events.filtering import saying
from pse_reporting.events.visibility import visible_to
from pse_reporting.matching.search.similar import Options, SimilarCase, count_close, similar_to_query
from pse_reporting.matching.text.cases import case_of_text
from pse_reporting.matching.text.suggestions import WORTH_OFFERING
from pse_reporting.reviews.safety_alerts.models import SafetyAlert
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term
from similarity import Case


@dataclass(frozen=True)
class Here:
    """All of it is of the events that one reader may see."""

    close_count: int
    closest: list[SimilarCase]
    distant: list[SimilarCase]  # These are given only where none is close.
    count_by_name: dict[str, int]


def query_of(alert: SafetyAlert) -> Case:
    """It is the same for every reader, and for the worker that flags later events."""
    tags = catalogue().tags(term.pk for term in alert.terms.all())
    return case_of_text(alert.hazard, tags)


def happened_here(reader: User, alert: SafetyAlert) -> Here:
    query = query_of(alert)
    cases = similar_to_query(reader, query, Options())
    closest = [case for case in [*cases.serious, *cases.ranked] if case.match.close]
    events = visible_to(reader)
    return Here(
        close_count=count_close(reader, query),
        closest=closest,
        distant=[] if closest else cases.ranked,
        count_by_name={name: events.filter(saying(name, reader)).count() for name in alert.names},
    )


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
