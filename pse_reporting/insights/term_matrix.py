"""Which confirmed terms some events count under, as a matrix."""

from dataclasses import dataclass

from django.db.models import QuerySet
from scipy.sparse import csr_array

from pse_reporting.events.models import Event
from pse_reporting.matching.search.index import current_index
from pse_reporting.taxonomy.catalogue import Catalogue
from similarity.space import Integers


@dataclass(frozen=True)
class Holdings:
    catalogue: Catalogue
    events: Integers
    units: Integers  # 0 for none
    days: Integers  # as ordinals; 0 for none
    terms: csr_array  # event by term id


def ids_of(events: QuerySet[Event]) -> list[int]:
    return list(events.order_by().values_list("pk", flat=True))


def holdings_of(events: QuerySet[Event], most: int | None = None) -> Holdings:
    ids = list(events.values_list("pk", flat=True)[:most]) if most else ids_of(events)
    index = current_index()
    rows = index.rows_of(ids)
    terms = index.catalogue.space.holdings(index.cases.terms, rows)
    return Holdings(index.catalogue, index.event_ids(rows), index.units(rows), index.days(rows), terms)
