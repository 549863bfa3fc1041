"""Counting the events that many corrective actions should prevent.

The counts come from the search index, which has every counted event's day, unit and tags as of the newest
change. The database would have to read a large part of the archive for each.
"""

from collections.abc import Collection
from datetime import date
from functools import cache, partial, reduce
from itertools import chain

import numpy as np
from django.db.models import QuerySet

from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope
from pse_reporting.matching.search.index import Filters, current_index
from pse_reporting.reviews.corrective_actions.aims import Aim
from pse_reporting.taxonomy.models import Term
from similarity.space import CONFIRMED, Integers

# All that someone sees, or only some of those events.
Counted = Scope | QuerySet[Event]
_RequiredTerms = tuple[tuple[Term, ...], ...]  # An event must come under one term of each list.


class DailyCounts:
    """Each count is an array with a place for every day from `since` up to `before`."""

    def __init__(self, aims: Collection[Aim], events: Counted, since: date, before: date) -> None:
        self._index = current_index()
        self._since = since
        self._days = max((before - since).days, 0)
        self._term_ids_under = cache(self._index.catalogue.descendant_ids)
        # Many actions can have the same terms, or the same units too.
        self._rows_under = cache(self._find_rows_under)
        self._units_and_places_under = cache(self._find_units_and_places_under)
        self._counts_for = cache(self._count)

        self._rows = self._rows_of(events, before)
        self._is_counted = np.zeros(len(self._index.cases.terms), bool)
        self._is_counted[self._rows] = True
        self._read_tags({term for aim in aims for term in chain(*aim.required_terms)})

    @property
    def everywhere(self) -> Integers:
        return self._counts_for((), frozenset())

    def place_of(self, day: date) -> int:
        return (day - self._since).days

    def on_the_units_of(self, aim: Aim) -> Integers:
        return self._counts_for((), frozenset(aim.unit_ids))

    def aimed_at_by(self, aim: Aim) -> Integers:
        """The events that `aim.condition` would find."""
        return self._counts_for(tuple(map(tuple, aim.required_terms)), frozenset(aim.unit_ids))

    def _count(self, required_terms: _RequiredTerms, unit_ids: frozenset[int]) -> Integers:
        units, places = self._units_and_places_under(required_terms)
        return self._by_day(places[np.isin(units, list(unit_ids))] if unit_ids else places)

    def _find_units_and_places_under(self, required_terms: _RequiredTerms) -> tuple[Integers, Integers]:
        rows_by_list = [self._rows_under(alternatives) for alternatives in required_terms] or [self._rows]
        rows = reduce(partial(np.intersect1d, assume_unique=True), rows_by_list)
        return self._index.units(rows), self._places_of(rows)

    def _rows_of(self, events: Counted, before: date) -> Integers:
        rows: Integers
        if isinstance(events, Scope):
            rows = np.flatnonzero(self._index.allowed(events, Filters()))
        else:
            in_those_days = events.filter(day__gte=self._since, day__lt=before)
            rows = self._index.rows_of(list(in_those_days.order_by().values_list("pk", flat=True)))
        places = self._places_of(rows)
        return rows[(places >= 0) & (places < self._days)]

    def _read_tags(self, terms: Collection[Term]) -> None:
        """Find the confirmed tags under any of the terms, in one pass for all the actions."""
        tags = self._index.cases.terms
        is_wanted = np.zeros(self._index.catalogue.space.size, bool)
        for term in terms:
            is_wanted[self._term_ids_under(term)] = True
        entries = np.flatnonzero(is_wanted.take(tags.terms))
        entries = entries[tags.confidences[entries] == CONFIRMED]
        rows = np.searchsorted(tags.starts, entries, side="right") - 1
        is_counted = self._is_counted[rows]
        self._row_of_tag = rows[is_counted]
        self._term_of_tag = tags.terms[entries[is_counted]]

    def _find_rows_under(self, terms: tuple[Term, ...]) -> Integers:
        term_ids = [term_id for term in terms for term_id in self._term_ids_under(term)]
        rows = self._row_of_tag[np.isin(self._term_of_tag, term_ids)]
        is_another_row = np.diff(rows, prepend=-1) != 0  # They are in order, so repeats are neighbours.
        return np.asarray(rows[is_another_row])

    def _places_of(self, rows: Integers) -> Integers:
        return self._index.days(rows) - self._since.toordinal()

    def _by_day(self, places: Integers) -> Integers:
        return np.bincount(places, minlength=self._days)
