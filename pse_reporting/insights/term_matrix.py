"""Which confirmed terms some events count under, as a matrix."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet
from scipy.sparse import csr_array, vstack

from pse_reporting.accounts.models import User
from pse_reporting.events.id_sets import ids_of
from pse_reporting.events.models import Event
from pse_reporting.events.visibility import scope_of
from pse_reporting.matching.search.index import Filters, Index, current_index
from pse_reporting.taxonomy.catalogue import Catalogue
from similarity.space import Integers, Mask, TermRows


@dataclass(frozen=True)
class TermMatrix:
    """Every array has a row for each event, in the same order."""

    catalogue: Catalogue
    event_ids: Integers
    unit_ids: Integers  # An event with no unit has 0.
    days: Integers  # These are ordinals, and an event with no day has 0.
    counts_under: csr_array  # A term's column is its id.

    def where(self, is_wanted: Mask) -> "TermMatrix":
        return TermMatrix(
            catalogue=self.catalogue,
            event_ids=self.event_ids[is_wanted],
            unit_ids=self.unit_ids[is_wanted],
            days=self.days[is_wanted],
            counts_under=self.counts_under[is_wanted],
        )


def term_matrix_of(events: QuerySet[Event], most: int | None = None) -> TermMatrix:
    """With `most`, only that many events are taken, in the order that they are given."""
    event_ids = np.array(events.values_list("pk", flat=True)[:most], np.int64) if most else ids_of(events)
    return term_matrix_by_id(event_ids)


def term_matrix_by_id(event_ids: Integers) -> TermMatrix:
    """Its rows are in an order of their own."""
    index = current_index()
    indexed = term_matrix_at(index, index.rows_of(event_ids.tolist()))
    if len(indexed.event_ids) == len(event_ids):
        return indexed
    # The search index lacks the reports that are linked or set aside, which some lists hold.
    missing_ids = np.setdiff1d(event_ids, indexed.event_ids).tolist()
    return _with_rows_for(
        indexed, Event.objects.prefetch_related("annotations").in_bulk(missing_ids).values()
    )


def term_matrix_at(index: Index, rows: Integers, only: Mask | None = None) -> TermMatrix:
    """With `only`, which says of each term's id whether it is wanted, the others are left out."""
    return TermMatrix(
        catalogue=index.catalogue,
        event_ids=index.event_ids(rows),
        unit_ids=index.units(rows),
        days=index.days(rows),
        counts_under=index.catalogue.space.counts_under(index.cases.terms, rows, only=only),
    )


def rows_visible_to(user: User, index: Index) -> Integers:
    """The events that `visible_to` gives, with no query."""
    return np.flatnonzero(index.allowed(scope_of(user), Filters()))


def rows_overseen_by(user: User, index: Index) -> Integers:
    """The events that `overseen_by` gives, with no query."""
    scope = scope_of(user)
    is_seen = index.allowed(scope, Filters())
    return np.flatnonzero(is_seen & index.allowed(scope.as_officer(), Filters()))


def _with_rows_for(matrix: TermMatrix, events: Collection[Event]) -> TermMatrix:
    known_ids = matrix.catalogue.terms.keys()
    tags = TermRows.of([dict.fromkeys(known_ids & event.term_ids(), 1) for event in events])
    counts_under = matrix.catalogue.space.counts_under(tags, np.arange(len(events)))
    return TermMatrix(
        catalogue=matrix.catalogue,
        event_ids=_extended(matrix.event_ids, [event.pk for event in events]),
        unit_ids=_extended(matrix.unit_ids, [event.unit_id or 0 for event in events]),
        days=_extended(matrix.days, [event.day.toordinal() if event.day else 0 for event in events]),
        counts_under=csr_array(vstack([matrix.counts_under, counts_under])),
    )


def _extended(array: Integers, more: list[int]) -> Integers:
    return np.concatenate([array, np.array(more, array.dtype)])
