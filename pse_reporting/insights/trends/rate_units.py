"""The units whose events and bed-days make up a rate."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet

from ontology import AxisKind
from pse_reporting.accounts.models import Unit, User
from pse_reporting.events.selection import Selection
from pse_reporting.events.visibility import units_in_scope
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term


def units_covered(selection: Selection, reader: User) -> QuerySet[Unit]:
    """Those of the reader's units that are chosen, by name or by a term such as "Orthopaedics"."""
    units = selection.units_among(units_in_scope(reader))
    for term in _of_units(selection.terms):
        units = units.filter(_giving([term]))
    # An event on any unit can have one of the other terms, so a mixture narrows nothing.
    if selection.any_terms and all(_is_of_units(term) for term in selection.any_terms):
        units = units.filter(_giving(selection.any_terms))
    return units.exclude(_giving(_of_units(selection.not_terms)))


def _is_of_units(term: Term) -> bool:
    return term.axis.kind == AxisKind.UNIT


def _of_units(terms: Iterable[Term]) -> list[Term]:
    return [term for term in terms if _is_of_units(term)]


def _giving(terms: Iterable[Term]) -> Q:
    """The units that give their events one of these terms, or a term under it."""
    known = catalogue()
    term_ids = known.ids_under(terms)
    return Q(pk__in=Unit.objects.filter(terms__in=term_ids).values("pk"))
