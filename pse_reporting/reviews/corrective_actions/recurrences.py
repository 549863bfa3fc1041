"""Events that have happened again, above all those that a corrective action should have prevented."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from django.db.models import Count, Q

from pse_reporting.accounts.models import User
from pse_reporting.accounts.permissions import OPERATOR, Actor
from pse_reporting.events.listing import tagged_under
from pse_reporting.events.models import Event
from pse_reporting.events.tag_lists import terms_covering
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.models import Neighbour
from pse_reporting.matching.text.cases import stored_case
from pse_reporting.reviews.corrective_actions.aims import (
    aim_of,
    prefetch_aims,
    required_terms,
    should_prevent,
)
from pse_reporting.reviews.corrective_actions.sight import telling_of
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.models import Term

_LEAST_CONFIDENCE_IN_A_REPEAT = 0.5


@dataclass(frozen=True)
class _Aim:
    """What `aims.aim_of` asks of the database, for events that are loaded already."""

    action: Action
    required_terms: Collection[list[Term]]
    unit_ids: set[int]

    def should_have_prevented(self, event: Event, covering_terms: set[Term]) -> bool:
        if event.is_good_care:
            return False
        done_on = self.action.done_on
        if not (self.required_terms and done_on and event.day and event.day > done_on):
            return False
        if self.unit_ids and event.unit_id not in self.unit_ids:
            return False
        return all(not covering_terms.isdisjoint(alternatives) for alternatives in self.required_terms)


def recurrences(actor: Actor, events: Iterable[Event]) -> dict[int, list[Action]]:
    """For each event, the completed actions that should have prevented it."""
    terms = catalogue()
    aims = _aims_known_to(actor, terms)
    by_event = {}
    for event in events:
        covering_terms = terms_covering(event, terms)
        by_event[event.pk] = [aim.action for aim in aims if aim.should_have_prevented(event, covering_terms)]
    return by_event


def possible_recurrences(actor: Actor, events: Iterable[Event]) -> dict[int, list[Action]]:
    """For each event, the further actions that it would recur after, if its likely terms were confirmed."""
    terms = catalogue()
    aims = _aims_known_to(actor, terms)
    by_event = {}
    for event in events:
        confirmed = terms_covering(event, terms)
        likely = confirmed | _terms_likely_to_cover(event, terms)
        by_event[event.pk] = [
            aim.action
            for aim in aims
            if aim.should_have_prevented(event, likely) and not aim.should_have_prevented(event, confirmed)
        ]
    return by_event


def _terms_likely_to_cover(event: Event, terms: Catalogue) -> set[Term]:
    """A suggestion counts only on an axis that nobody has tagged."""
    covering: set[Term] = set()
    for axis, confidences in stored_case(event, terms).terms().items():
        for code, confidence in confidences.items():
            if confidence >= _LEAST_CONFIDENCE_IN_A_REPEAT:
                covering.update(terms.ancestors(terms.term(axis, code)))
    return covering


def _aims_known_to(actor: Actor, terms: Catalogue) -> list[_Aim]:
    """Those of the completed actions.

    An action is worded for an owner who sees none of its events, so whoever sees the recurrence may read
    its name, unless one of those events is kept from them.
    """
    kept = telling_of(scope_of(actor).kept_ids)
    completed = Action.objects.filter(done_on__isnull=False, dropped=False).exclude(kept)
    prefetch_aims(completed, terms)
    aims = []
    for action in completed:
        unit_ids = {unit.pk for unit in action.units.all()}
        aims.append(_Aim(action, required_terms(action, terms), unit_ids))
    return aims


def ids_seen_before(user: User, events: Collection[Event]) -> set[int]:
    """Those of the events that have a close neighbour which the user can see."""
    incidents = [event for event in events if not event.is_good_care]
    neighbours = Neighbour.objects.filter(event__in=incidents, other__in=visible_to(user))
    return set(neighbours.values_list("event", flat=True))


def times_recurred(action: Action, viewer: User) -> int:
    """For its owner, who may see none of the events. Those that are kept from them are not counted."""
    if not (action.done_on and action.terms.all()):
        return 0
    later = visible_to(OPERATOR).filter(day__gt=action.done_on).exclude(pk__in=scope_of(viewer).kept_ids)
    return should_prevent(action, later).count()


_COUNTS_A_QUERY = 200  # databases limit a query's columns


def events_since(actions: Iterable[Action], viewer: Actor) -> Counter[int]:
    """By action, how many events that it should prevent came after it was done."""
    terms = catalogue()
    done = [action for action in actions if action.done_on and action.terms.all()]
    counts: Counter[int] = Counter()
    for start in range(0, len(done), _COUNTS_A_QUERY):
        counts.update(_count_events_since(done[start : start + _COUNTS_A_QUERY], viewer, terms))
    return counts


def _count_events_since(actions: list[Action], viewer: Actor, terms: Catalogue) -> dict[int, int]:
    """In one query, with a column for each action."""
    all_terms: set[Term] = set()
    columns = {}
    for action in actions:
        all_terms.update(terms.current(term.pk) for term in action.terms.all())
        columns[str(action.pk)] = Count("pk", filter=Q(day__gt=action.done_on) & aim_of(action, terms))
    counts = visible_to(viewer).filter(tagged_under(all_terms, terms)).aggregate(**columns)
    return {action.pk: counts[str(action.pk)] for action in actions}
