"""Which events a corrective action should prevent."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import chain
from operator import attrgetter

from django.db.models import IntegerField, Q, QuerySet, Value, prefetch_related_objects

from ontology import AxisKind
from pse_reporting.events.listing import tagged_under
from pse_reporting.events.models import Annotation, Event
from pse_reporting.events.selection import Narrowing
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.matching.text.suggestions import WORTH_OFFERING
from pse_reporting.remembering import remembered, remembering
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.failures import failures_among, names_a_thing
from pse_reporting.taxonomy.models import Term

_EVENTS_READ_FOR_A_PROPOSAL = 5

# What an action follows: the ids of its review and of its event, of which it has at most one.
_Followed = tuple[int | None, int | None]


@dataclass(frozen=True)
class Aim:
    """An action should prevent the events on one of its units that have a term from each required list."""

    action_id: int
    done_on: date | None
    unit_ids: set[int]  # With none, it is for everywhere.
    # Its own terms, after replacements. Each axis has a list, but a medicine or a device is listed apart
    # from the ways in which it can fail.
    planned_terms: list[list[Term]]
    # If it names only a medicine or a device, it is aimed at the failure that its review was about.
    # That tells of the review's events, so only a reviewer may be shown it.
    reviewed_failures: list[Term]

    @property
    def required_terms(self) -> list[list[Term]]:
        if self.reviewed_failures:
            return [*self.planned_terms, self.reviewed_failures]
        return self.planned_terms

    def condition(self) -> Q:
        condition = Q(unit__in=self.unit_ids) if self.unit_ids else Q()
        for alternatives in self.required_terms:
            condition &= tagged_under(alternatives)
        return condition


def aim_of(action: Action) -> Aim:
    return aims_of([action])[action.pk]


def aims_of(actions: Iterable[Action]) -> dict[int, Aim]:
    """By the action's id."""
    return _aims_with_ids(frozenset(action.pk for action in actions))


@remembered
def _aims_with_ids(action_ids: frozenset[int]) -> dict[int, Aim]:
    return {aim.action_id: aim for aim in read_aims(Action.objects.filter(pk__in=action_ids))}


@dataclass
class _Plan:
    """What is stored of an action's aim."""

    done_on: date | None
    followed: _Followed
    term_ids: set[int] = field(default_factory=set)
    unit_ids: set[int] = field(default_factory=set)


@remembering()
def read_aims(actions: QuerySet[Action]) -> list[Aim]:
    """In the actions' order. It takes two queries at most, and loads no action, since there may be many."""
    plans = _plans_of(actions)
    # Many actions have the same terms.
    grouped = cache(_grouped)
    planned = {}
    only_things = {}
    for action_id, plan in plans.items():
        planned[action_id], names_only_a_thing = grouped(frozenset(plan.term_ids))
        if names_only_a_thing:
            only_things[action_id] = plan.followed
    failures = _commonest_failures(set(only_things.values())) if only_things else {}
    return [
        Aim(
            action_id=action_id,
            done_on=plan.done_on,
            unit_ids=plan.unit_ids,
            planned_terms=planned[action_id],
            reviewed_failures=failures.get(plan.followed, []) if action_id in only_things else [],
        )
        for action_id, plan in plans.items()
    ]


def _plans_of(actions: QuerySet[Action]) -> dict[int, _Plan]:
    plans = {}
    rows = actions.values_list("pk", "done_on", "review", "event", "terms", "units")
    for action_id, done_on, review_id, event_id, term_id, unit_id in rows:
        if action_id not in plans:
            plans[action_id] = _Plan(done_on, followed=(review_id, event_id))
        if term_id:
            plans[action_id].term_ids.add(term_id)
        if unit_id:
            plans[action_id].unit_ids.add(unit_id)
    return plans


def _grouped(term_ids: frozenset[int]) -> tuple[list[list[Term]], bool]:
    """The planned terms, and whether they name a medicine or a device without any failure."""
    taxonomy = catalogue()
    own_terms = [taxonomy.current(term_id) for term_id in sorted(term_ids) if term_id in taxonomy.terms]
    grouped = defaultdict(list)
    for term in own_terms:
        grouped[term.axis_id, names_a_thing(term)].append(term)
    names_only_a_thing = any(map(names_a_thing, own_terms)) and not failures_among(own_terms)
    return list(grouped.values()), names_only_a_thing


def _commonest_failures(followed: Collection[_Followed]) -> dict[_Followed, list[Term]]:
    """For each review or event, the failure that most of its events are tagged with."""
    tags = Annotation.objects.filter(removed_at=None).order_by()
    no_review = Value(None, IntegerField())
    of_reviews = tags.filter(event__reviews__in={review_id for review_id, _ in followed if review_id})
    of_events = tags.filter(event__in={event_id for _, event_id in followed if event_id})
    rows = of_reviews.values_list("event__reviews", "event", "term").union(
        of_events.values_list(no_review, "event", "term"), all=True
    )
    taxonomy = catalogue()
    failure_of = cache(lambda term_id: failures_among([taxonomy.current(term_id)]))
    by_event: dict[_Followed, dict[int, set[Term]]] = defaultdict(lambda: defaultdict(set))
    for review_id, event_id, term_id in rows:
        by_event[review_id, None if review_id else event_id][event_id] |= failure_of(term_id)
    return {key: _commonest(list(failures.values())) for key, failures in by_event.items()}


@dataclass(frozen=True)
class ShouldPrevent(Narrowing):
    action: Action

    def condition(self) -> Q:
        return aim_of(self.action).condition()

    def phrase(self) -> str:
        return f"that “{self.action}” should prevent"

    def parameter(self) -> tuple[str, str]:
        return "prevented_by", str(self.action.pk)


def shared_subjects(events: list[Event]) -> list[Term]:
    """What went wrong in all of the events: what an action should prevent, unless someone says otherwise."""
    shared = set.intersection(*_subjects_of_each(events))
    return sorted(shared, key=attrgetter("pk"))


def proposed_terms(events: list[Event]) -> list[Term]:
    """What an action might prevent, for a person to confirm. The events' text is the last resort."""
    confirmed = _commonest(_subjects_of_each(events))
    return confirmed or _suggested_subjects(events)


def _subjects_of_each(events: list[Event]) -> list[set[Term]]:
    """The confirmed terms for what went wrong, in a set for each of the events."""
    terms = catalogue()
    prefetch_related_objects(events, "annotations")
    subjects = []
    for event in events:
        tags = {terms.current(term_id) for term_id in event.term_ids()}
        subjects.append({term for term in tags if term.axis.kind == AxisKind.SUBJECT})
    return subjects


def _suggested_subjects(events: list[Event]) -> list[Term]:
    terms = catalogue()
    subjects_of_each = []
    latest_first = Event.objects.filter(pk__in=[event.pk for event in events]).order_by("-day")
    for event in latest_first.select_related("reading")[:_EVENTS_READ_FOR_A_PROPOSAL]:
        suggested = case_of_event(event).suggested
        likely = set()
        for axis in terms.axes_of_kind(AxisKind.SUBJECT):
            for code, confidence in suggested.get(axis.name, {}).items():
                if confidence >= WORTH_OFFERING:
                    likely.add(terms.term(axis.name, code))
        subjects_of_each.append(likely)
    return _commonest(subjects_of_each)


def _commonest(term_sets: list[set[Term]]) -> list[Term]:
    """The term that most of the sets have, with any that tie with it."""
    counts = Counter(chain.from_iterable(term_sets))
    highest = max(counts.values(), default=0)
    return sorted((term for term in counts if counts[term] == highest), key=attrgetter("pk"))
