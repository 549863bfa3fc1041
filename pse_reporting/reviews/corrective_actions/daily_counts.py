"""Events counted by day for many corrective actions at once, in two queries."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date
from functools import reduce

import numpy as np
from django.db.models import BigIntegerField, Case, Count, QuerySet, When

from pse_reporting.events.models import Annotation, Event
from pse_reporting.reviews.corrective_actions.aims import prefetch_aims, required_terms
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import catalogue
from similarity.space import Integers

_NO_UNIT = 0


class DailyCounts:
    """Each count is an array with a place for every day from `since` up to `before`."""

    def __init__(self, actions: Collection[Action], events: QuerySet[Event], since: date, before: date):
        self._since = since
        self._days = (before - since).days
        self._required = _required_term_ids(actions)
        events = events.filter(day__gte=since, day__lt=before).order_by()
        self._by_unit = self._count_by_unit(events, {pk for action in actions for pk in _unit_ids(action)})
        self.everywhere: Integers = sum(self._by_unit.values(), self._none())
        self._read_tags(events)

    def place_of(self, day: date) -> int:
        return (day - self._since).days

    def on_the_units_of(self, action: Action) -> Integers:
        return sum((self._by_unit[pk] for pk in _unit_ids(action)), self._none())

    def aimed_at_by(self, action: Action) -> Integers:
        """The events that `aims.aim_of` would find."""
        fits = reduce(np.logical_and, map(self._has_one_of, self._required[action.pk]))
        if _unit_ids(action):
            fits &= np.isin(self._units, _unit_ids(action))
        return np.bincount(self._places[fits], minlength=self._days)

    def _none(self) -> Integers:
        return np.zeros(self._days, int)

    def _count_by_unit(self, events: QuerySet[Event], named: set[int]) -> dict[int, Integers]:
        """The units that no action names are counted together, which makes far fewer rows."""
        unit = Case(When(unit__in=named, then="unit"), default=_NO_UNIT, output_field=BigIntegerField())
        by_unit: dict[int, Integers] = defaultdict(self._none)
        for day, unit_id, count in events.values_list("day", unit).annotate(Count("pk")):
            by_unit[unit_id][self.place_of(day)] = count
        return by_unit

    def _read_tags(self, events: QuerySet[Event]) -> None:
        """Each event with a required term gets a row, with its day's place and its unit."""
        wanted = {pk for required in self._required.values() for term_ids in required for pk in term_ids}
        tags = Annotation.objects.filter(removed_at=None, term__in=wanted, event__in=events).order_by()
        row_of_event: dict[int, int] = {}
        rows_by_term = defaultdict(list)
        places: list[int] = []
        units = []
        for term_id, event_id, day, unit_id in tags.values_list("term", "event", "event__day", "event__unit"):
            if event_id not in row_of_event:
                row_of_event[event_id] = len(places)
                places.append(self.place_of(day))
                units.append(unit_id or _NO_UNIT)
            rows_by_term[term_id].append(row_of_event[event_id])
        self._rows_by_term = {term_id: np.array(rows) for term_id, rows in rows_by_term.items()}
        self._places = np.array(places, int)
        self._units = np.array(units, int)

    def _has_one_of(self, term_ids: set[int]) -> np.typing.NDArray[np.bool_]:
        has_one = np.zeros(len(self._places), bool)
        for term_id in term_ids & self._rows_by_term.keys():
            has_one[self._rows_by_term[term_id]] = True
        return has_one


def _unit_ids(action: Action) -> list[int]:
    return [unit.pk for unit in action.units.all()]


def _required_term_ids(actions: Iterable[Action]) -> dict[int, list[set[int]]]:
    """By action, sets of terms with all that are under them. An event needs one from each set."""
    taxonomy = catalogue()
    actions = list(actions)
    prefetch_aims(actions, taxonomy)
    required = defaultdict(list)
    for action in actions:
        for alternatives in required_terms(action, taxonomy):
            required[action.pk].append({pk for term in alternatives for pk in taxonomy.descendant_ids(term)})
    return required
