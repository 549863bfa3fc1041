"""A patient's reference, and the other events that have it."""

from collections.abc import Collection, Iterable

from django.db.models import Count, Q, QuerySet, Value
from django.db.models.functions import Coalesce

from ontology.text import squash
from pse_reporting import declare
from pse_reporting.accounts.models import User
from pse_reporting.events.models import (
    REFERENCE_KEY,
    Event,
    Person,
    PersonDetails,
    PersonRole,
    without_spelling,
)
from pse_reporting.events.sight.scope import Scope
from pse_reporting.events.visibility import events_in, require_oversight, scope_of

IS_PATIENT = Q(role__in=["", PersonRole.PATIENT])

# What people type when they have no reference. It must not make one patient of them all.
_NO_REFERENCE = {"na", "none", "nil", "nk", "unknown", "notknown", "notapplicable", "tbc", "patient"}
_COUNTED_EVENT_ID = Coalesce("event__duplicate_of", "event")


def comparable(reference: str) -> str:
    """Squashed for comparing. It is empty if it tells nobody apart, or if any of it was redacted."""
    squashed = squash(reference)
    if declare.REMOVED in reference or squashed in _NO_REFERENCE or not squashed.strip("0x"):
        return ""
    return squashed


def known_reference(person: PersonDetails) -> str:
    return comparable(person.reference)


def patient_references(event: Event) -> list[str]:
    return patient_references_among(event.people.all(), event.report.patient_reference)


def patient_references_among(people: Iterable[Person], reported: str) -> list[str]:
    """Those of an event's patients. With none among its people, the one in its report."""
    patients = [person for person in people if person.is_patient]
    references = [patient.reference for patient in patients] or [reported]
    return [reference for reference in dict.fromkeys(references) if reference]


def identified_patients(people: Iterable[Person]) -> list[Person]:
    return [person for person in people if person.is_patient and known_reference(person)]


def other_events_of(officer: User, patient: Person) -> QuerySet[Event]:
    """The counted events that the officer may see, apart from the one that this row belongs to."""
    require_oversight(officer, patient.event)
    scope = scope_of(officer)
    elsewhere = _elsewhere(scope, patient.event, identified_patients([patient]))
    return events_in(scope).filter(pk__in=elsewhere.values(counted_id=_COUNTED_EVENT_ID))


def count_other_events(scope: Scope, event: Event, people: Iterable[Person]) -> dict[Person, int]:
    """As many as `other_events_of` gives for each, in one query. Only an officer learns of any."""
    patients = identified_patients(people)
    if not (patients and scope.oversees(event)):
        return {}
    by_reference = _elsewhere(scope, event, patients).order_by().values_list(REFERENCE_KEY)
    counts = dict(by_reference.annotate(events=Count(_COUNTED_EVENT_ID, distinct=True)))
    keys = dict(Person.objects.filter(pk__in=[each.pk for each in patients]).values_list("pk", REFERENCE_KEY))
    return {patient: counts.get(keys.get(patient.pk), 0) for patient in patients}


def _elsewhere(scope: Scope, event: Event, patients: Collection[Person]) -> QuerySet[Person]:
    """The same patients in other events. A linked report counts only if it and its event are both seen."""
    keys = [without_spelling(Value(person.reference)) for person in patients]
    same = Person.objects.alias(key=REFERENCE_KEY).filter(IS_PATIENT, key__in=keys)
    # Each of these is narrowed first, since there are few such rows and may be a million events.
    seen = events_in(scope, uncounted=True).filter(pk__in=same.values("event"))
    counted = events_in(scope).filter(pk__in=same.values(counted_id=_COUNTED_EVENT_ID))
    others = counted.exclude(pk=event.duplicate_of_id or event.pk)
    return same.alias(counted_id=_COUNTED_EVENT_ID).filter(event__in=seen, counted_id__in=others.values("pk"))
