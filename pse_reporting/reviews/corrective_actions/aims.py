"""Which events a corrective action should prevent."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet

from pse_reporting.events.listing import tagged_under
from pse_reporting.events.models import Event
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term


def terms_by_axis(action: Action, terms: Catalogue) -> Collection[list[Term]]:
    grouped = defaultdict(list)
    for term in action.terms.all():
        grouped[term.axis_id].append(terms.current(term.pk))
    return grouped.values()


def aim_of(action: Action, terms: Catalogue) -> Q:
    """On one of the action's units, with one of its terms from each axis."""
    units = list(action.units.all())
    return Q(*(tagged_under(group, terms) for group in terms_by_axis(action, terms))) & (
        Q(unit__in=units) if units else Q()
    )


def should_prevent(action: Action, events: QuerySet[Event]) -> QuerySet[Event]:
    return events.filter(aim_of(action, catalogue()))
