"""Which events a corrective action should prevent."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from django.db.models import Q, QuerySet, prefetch_related_objects

from ontology import AxisKind
from pse_reporting.events.listing import tagged_under
from pse_reporting.events.models import Event
from pse_reporting.events.selection import Narrowing
from pse_reporting.matching.text.cases import case_of_event
from pse_reporting.matching.text.suggestions import WORTH_OFFERING
from pse_reporting.reviews.models import Action
from pse_reporting.taxonomy.catalogue import Catalogue, catalogue
from pse_reporting.taxonomy.failures import failures_among, names_a_thing
from pse_reporting.taxonomy.models import Term

_EVENTS_READ_FOR_A_PROPOSAL = 5


def planned_terms(action: Action, terms: Catalogue) -> list[list[Term]]:
    """The action's own terms, after replacements.

    Each axis has a list, but a medicine or a device is listed apart from the ways in which it can fail.
    """
    grouped = defaultdict(list)
    for stored_term in action.terms.all():
        term = terms.current(stored_term.pk)
        grouped[term.axis_id, names_a_thing(term)].append(term)
    return list(grouped.values())


def required_terms(action: Action, terms: Catalogue) -> list[list[Term]]:
    """Lists of terms, after replacements. An event that the action should prevent has one from each list.

    If the action names only a medicine or a device, it is aimed at the failure that its review was about.
    That tells of the review's events, so only a reviewer may be shown it.
    """
    required = planned_terms(action, terms)
    if _names_only_a_thing(action, terms):
        failures_of_each = [failures_among(tags) for tags in _subjects_of_each(action.events, terms)]
        reviewed_failures = _commonest(failures_of_each)
        if reviewed_failures:
            required.append(reviewed_failures)
    return required


def prefetch_aims(actions: Collection[Action], terms: Catalogue) -> None:
    """So that `required_terms` makes no query for any of them."""
    prefetch_related_objects(list(actions), "terms", "units")
    needing_their_events = [action for action in actions if _names_only_a_thing(action, terms)]
    prefetch_related_objects(needing_their_events, "review__events__annotations", "event__annotations")


def _names_only_a_thing(action: Action, terms: Catalogue) -> bool:
    own_terms = [terms.current(term.pk) for term in action.terms.all()]
    return any(names_a_thing(term) for term in own_terms) and not failures_among(own_terms)


def aim_of(action: Action, terms: Catalogue) -> Q:
    """The events on one of the action's units that have its required terms."""
    aim = Q()
    for alternatives in required_terms(action, terms):
        aim &= tagged_under(alternatives, terms)
    units = list(action.units.all())
    if units:
        aim &= Q(unit__in=units)
    return aim


def should_prevent(action: Action, events: QuerySet[Event]) -> QuerySet[Event]:
    return events.filter(aim_of(action, catalogue()))


@dataclass(frozen=True)
class ShouldPrevent(Narrowing):
    action: Action

    def condition(self) -> Q:
        return aim_of(self.action, catalogue())

    def phrase(self) -> str:
        return f"that “{self.action}” should prevent"

    def parameter(self) -> tuple[str, str]:
        return "prevented_by", str(self.action.pk)


def shared_subjects(events: list[Event]) -> list[Term]:
    """What went wrong in all of the events: what an action should prevent, unless someone says otherwise."""
    shared = set.intersection(*_subjects_of_each(events, catalogue()))
    return sorted(shared, key=attrgetter("pk"))


def proposed_terms(events: list[Event]) -> list[Term]:
    """What an action might prevent, for a person to confirm. The events' text is the last resort."""
    confirmed = _commonest(_subjects_of_each(events, catalogue()))
    return confirmed or _suggested_subjects(events)


def _subjects_of_each(events: list[Event], terms: Catalogue) -> list[set[Term]]:
    """The confirmed terms for what went wrong, in a set for each of the events."""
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
