"""Which confirmed terms some events count under, as a matrix."""

from dataclasses import dataclass

from django.db.models import QuerySet
from scipy.sparse import csr_array

from pse_reporting.events.models import Event
from pse_reporting.matching.search.index import current_index
from pse_reporting.taxonomy.catalogue import Catalogue
from similarity.space import Integers


@dataclass(frozen=True)
class TermMatrix:
    """Every array has a row for each event, in the same order."""

    catalogue: Catalogue
    event_ids: Integers
    unit_ids: Integers  # An event with no unit has 0.
    days: Integers  # These are ordinals, and an event with no day has 0.
    counts_under: csr_array  # A term's column is its id.


def ids_of(events: QuerySet[Event]) -> list[int]:
    return list(events.order_by().values_list("pk", flat=True))


def term_matrix_of(events: QuerySet[Event], most: int | None = None) -> TermMatrix:
    """With `most`, only that many events are taken, in the order that they are given."""
    event_ids = list(events.values_list("pk", flat=True)[:most]) if most else ids_of(events)
    index = current_index()
    rows = index.rows_of(event_ids)
    return TermMatrix(
        catalogue=index.catalogue,
        event_ids=index.event_ids(rows),
        unit_ids=index.units(rows),
        days=index.days(rows),
        counts_under=index.catalogue.space.counts_under(index.cases.terms, rows),
    )
