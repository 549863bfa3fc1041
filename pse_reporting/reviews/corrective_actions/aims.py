"""Which events a corrective action should prevent."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from ontology import AxisKind
from pse_reporting.events.listing import tagged_under
from pse_reporting.events.models import Event
from pse_reporting.reviews.models import Action, Review
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term


def terms_by_axis(action: Action, terms: Catalogue) -> Collection[list[Term]]:
    """The action's terms, after replacements, in a list for each axis."""
    grouped = defaultdict(list)
    for term in action.terms.all():
        grouped[term.axis_id].append(terms.current(term.pk))
    return grouped.values()


def aim_of(action: Action, terms: Catalogue) -> Q:
    """The events on one of the action's units that have one of its terms from each axis."""
    aim = Q()
    for on_axis in terms_by_axis(action, terms):
        aim &= tagged_under(on_axis, terms)
    units = list(action.units.all())
    if units:
        aim &= Q(unit__in=units)
    return aim


def should_prevent(action: Action, events: QuerySet[Event]) -> QuerySet[Event]:
    return events.filter(aim_of(action, catalogue()))


def shared_subjects(review: Review) -> list[Term]:
    """What went wrong in all of its events: what an action should prevent, unless someone says otherwise."""
    terms = catalogue()
    tags_of_each_event = []
    for event in review.events.prefetch_related("annotations"):
        tags_of_each_event.append({terms.current(term_id) for term_id in event.term_ids()})
    shared = set.intersection(*tags_of_each_event)
    return [term for term in shared if term.axis.kind == AxisKind.SUBJECT]
