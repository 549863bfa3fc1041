"""Events that have happened again, above all those that a corrective action should have prevented."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef

from pse_reporting.accounts.models import User, today
from pse_reporting.accounts.permissions import Actor
from pse_reporting.events.models import Event
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.tag_lists import terms_covering
from pse_reporting.events.visibility import scope_of, visible_to
from pse_reporting.matching.models import Neighbour
from pse_reporting.matching.text.cases import stored_case
from pse_reporting.reviews.corrective_actions.aims import Aim, aim_of, read_aims
from pse_reporting.reviews.corrective_actions.daily_counts import DailyCounts
from pse_reporting.reviews.corrective_actions.sight import not_kept_from
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue

_LEAST_CONFIDENCE_IN_A_REPEAT = 0.5
_ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Recurrences:
    """The ids of the completed actions that should have prevented one event."""

    confirmed: list[int]
    possible: list[int]  # These would be added if its likely terms were confirmed.


def recurrences(actor: Actor, events: Collection[Event]) -> dict[int, Recurrences]:
    """By the event's id."""
    terms = catalogue()
    incidents = [event for event in events if event.day and not event.is_good_care]
    confirmed = {event.pk: {term.pk for term in terms_covering(event, terms)} for event in incidents}
    likely = {event.pk: confirmed[event.pk] | _ids_likely_to_cover(event, terms) for event in incidents}
    aims = _CompletedAims(actor, set().union(*likely.values()), terms)

    by_event = {event.pk: Recurrences([], []) for event in events}
    for event in incidents:
        for aim in aims.in_force_for(event, likely[event.pk]):
            if _is_met_by(aim, confirmed[event.pk]):
                by_event[event.pk].confirmed.append(aim.action_id)
            elif _is_met_by(aim, likely[event.pk]):
                by_event[event.pk].possible.append(aim.action_id)
    return by_event


def _is_met_by(aim: Aim, covering_ids: set[int]) -> bool:
    """What `aim.condition` asks of an event's tags in the database."""
    return all(any(term.pk in covering_ids for term in alternatives) for alternatives in aim.required_terms)


def _ids_likely_to_cover(event: Event, terms: Catalogue) -> set[int]:
    """A suggestion counts only on an axis that nobody has tagged."""
    covering_ids: set[int] = set()
    case = stored_case(event, terms)
    for axis, confidences in case.terms().items():
        for code, confidence in confidences.items():
            if confidence >= _LEAST_CONFIDENCE_IN_A_REPEAT and axis not in case.tags:
                covering_ids.update(term.pk for term in terms.ancestors(terms.term(axis, code)))
    return covering_ids


class _CompletedAims:
    """Those of the completed actions that name one of some terms, and that someone may be told of."""

    def __init__(self, actor: Actor, term_ids: set[int], terms: Catalogue) -> None:
        stored_ids = [term.pk for term_id in term_ids for term in terms.with_merged(terms.terms[term_id])]
        naming = Action.terms.through.objects.filter(term__in=stored_ids).values("action")
        completed = not_kept_from(scope_of(actor)).filter(done_on__isnull=False, dropped=False)
        self._aims = read_aims(completed.filter(pk__in=naming))
        self._places_by_term = defaultdict(list)
        for place, aim in enumerate(self._aims):
            for term in aim.required_terms[0]:
                self._places_by_term[term.pk].append(place)

    def in_force_for(self, event: Event, covering_ids: Iterable[int]) -> list[Aim]:
        """Those that were done before the event, on its unit, and that its terms could meet."""
        places = {place for term_id in covering_ids for place in self._places_by_term.get(term_id, ())}
        in_force = []
        for place in sorted(places):
            aim = self._aims[place]
            was_done_before = aim.done_on and event.day and aim.done_on < event.day
            if was_done_before and (not aim.unit_ids or event.unit_id in aim.unit_ids):
                in_force.append(aim)
        return in_force


def ids_seen_before(user: User, events: Collection[Event]) -> set[int]:
    """Those of the events that have a close neighbour which the user can see."""
    incidents = [event for event in events if not event.is_good_care]
    is_seen = Exists(visible_to(user).filter(pk=OuterRef("other")))
    return set(Neighbour.objects.filter(is_seen, event__in=incidents).values_list("event", flat=True))


def times_recurred(action: Action, viewer: User) -> int:
    """For its owner, who may see none of the events. Those that are kept from them are not counted."""
    all_but_kept = Scope(everything=True, kept_ids=scope_of(viewer).kept_ids)
    return events_since([aim_of(action)], all_but_kept)[action.pk]


def events_since(aims: Iterable[Aim], scope: Scope) -> Counter[int]:
    """By action, how many events that it should prevent came after it was done."""
    first_days = [(aim, aim.done_on + _ONE_DAY) for aim in aims if aim.done_on and aim.planned_terms]
    if not first_days:
        return Counter()
    done, days = zip(*first_days, strict=True)
    counts = DailyCounts(done, scope, since=min(days), before=today() + _ONE_DAY)
    return Counter(
        {aim.action_id: int(counts.aimed_at_by(aim)[counts.place_of(day) :].sum()) for aim, day in first_days}
    )
