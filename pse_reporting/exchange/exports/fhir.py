"""An event as a FHIR R4 AdverseEvent, which never says who reported it."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from ontology import AxisKind
from ontology.crosswalks import Correspondence, axis_uri
from pse_reporting.events.models import AHRQ_HARM_SCALE, Affected, Event, Harm, Kind, Person
from pse_reporting.events.people.grades import harm_of_person, rank, without_bystanders
from pse_reporting.exchange.exports.hl7_categories import hl7_categories
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

# FHIR names an extension by a URL, which need not resolve. This host is reserved, so nobody else can own it.
HARM_EXTENSION = "http://pse-reporting.invalid/fhir/StructureDefinition/ahrq-harm"
PERSON_EXTENSION = "http://pse-reporting.invalid/fhir/StructureDefinition/person"
DATA_ABSENT_REASON = "http://hl7.org/fhir/StructureDefinition/data-absent-reason"
LOINC = "http://loinc.org"

# FHIR knows these schemes by another URI than the base of their classes.
_FHIR_SYSTEMS = {"http://snomed.info/id": "http://snomed.info/sct", "https://loinc.org": LOINC}

# The code and the words of each answer to LOINC 74560-4.
_HARM_ANSWERS: dict[str, tuple[str, str]] = {
    Harm.DEATH: ("LA20747-4", "Death"),
    Harm.SEVERE: ("LA20748-2", "Severe harm"),
    Harm.MODERATE: ("LA20749-0", "Moderate harm"),
    Harm.MILD: ("LA21150-0", "Mild harm"),
    Harm.NONE: ("LA21151-8", "No harm"),
    Harm.UNKNOWN: ("LA4489-6", "Unknown"),
}

# Mild or moderate harm can lengthen a stay, which is "serious", so those grades leave seriousness open.
_HARM_IMPLIES: dict[str, dict[str, str]] = {
    Harm.DEATH: {"seriousness": "Serious", "outcome": "fatal"},
    Harm.SEVERE: {"seriousness": "Serious", "severity": "severe"},
    Harm.MODERATE: {"severity": "moderate"},
    Harm.MILD: {"severity": "mild"},
    Harm.NONE: {"seriousness": "Non-serious"},
}


def adverse_event(event: Event, correspondences: Mapping[int, Sequence[Correspondence]]) -> dict[str, Any]:
    """`correspondences` has the classes implied, by term id. The caller decides who may see the result."""
    narrative = event.narrative.strip()
    people = list(event.people.all())
    resource = {
        "resourceType": "AdverseEvent",
        "identifier": {"value": event.reference},
        "actuality": _actuality(event),
        "category": [*_categories(event, correspondences), *hl7_categories(event)],
        "event": {"text": narrative} if narrative else None,
        "subject": _subject(event, people),
        "date": _day(event.occurred_on),
        "recordedDate": _day(event.filed_on),
        "location": _location(event),
        **_harm(event),
        "extension": _extensions(event, people),
    }
    # FHIR forbids empty elements.
    return {name: value for name, value in resource.items() if value}


def _actuality(event: Event) -> str:
    """FHIR requires one of the two, so an event of no stated kind is taken to have happened."""
    reached_nobody = event.kind in (Kind.NEAR_MISS, Kind.UNSAFE_CONDITION)
    return "potential" if reached_nobody else "actual"


def _day(day: date | None) -> str | None:
    """No time is given, since FHIR wants a UTC offset with one, and the hospital's clock has none."""
    return day.isoformat() if day else None


def _location(event: Event) -> dict[str, str] | None:
    if event.unit is None:
        return None
    return {"display": f"{event.unit.name}, {event.unit.site.name}"}


def _categories(event: Event, correspondences: Mapping[int, Sequence[Correspondence]]) -> list[object]:
    """One concept for each term, because the codings of a concept must all be about one thing."""
    terms = catalogue()
    codings_by_term: dict[Term, list[dict[str, str]]] = {}
    for term_id in event.term_ids():
        term = terms.current(term_id)
        if term.axis.kind != AxisKind.SUBJECT:
            continue
        own_coding = _coding(axis_uri(term.axis.name), term.code, term.label)
        codings = codings_by_term.setdefault(term, [own_coding])
        for correspondence in correspondences.get(term_id, ()):
            coding = _coding_of_class(correspondence)
            if coding not in codings:
                codings.append(coding)
    return [{"coding": codings, "text": term.label} for term, codings in codings_by_term.items()]


def _coding_of_class(correspondence: Correspondence) -> dict[str, str]:
    base = correspondence.system.rstrip("/#:")
    system = _FHIR_SYSTEMS.get(base, base)
    return _coding(system, correspondence.target, correspondence.target_label)


def _subject(event: Event, people: list[Person]) -> dict[str, Any]:
    """An AdverseEvent has one subject, whose harm it states. So of several people it is the worst harmed."""
    affected = without_bystanders(people)
    subject = max(
        affected, key=lambda person: (rank(harm_of_person(person)), person.is_patient), default=None
    )
    # Among several, a linked report's worse harm could be anyone's.
    is_certain = len(affected) == 1 or event.own_harm is None
    may_be_a_patient = event.affected not in (Affected.STAFF, Affected.VISITOR)
    patient = _as_patient(subject) if subject and is_certain and may_be_a_patient else None
    if patient:
        return patient
    reason = "not-applicable" if event.affected == Affected.NOBODY else "unknown"
    return {"extension": [{"url": DATA_ABSENT_REASON, "valueCode": reason}]}


def _as_patient(person: Person) -> dict[str, Any] | None:
    """Only a patient is identified, since a member of staff may be the reporter."""
    reference = person.reference.strip()
    if not (person.is_patient and reference):
        return None
    return {"type": "Patient", "identifier": {"value": reference}}


def _harm(event: Event) -> dict[str, Any]:
    if event.harm_scale != AHRQ_HARM_SCALE:
        return {}
    elements: dict[str, Any] = {}
    for name, code in _HARM_IMPLIES.get(event.harm, {}).items():
        system = f"http://terminology.hl7.org/CodeSystem/adverse-event-{name}"
        elements[name] = {"coding": [_coding(system, code)]}
    return elements


def _extensions(event: Event, people: list[Person]) -> list[dict[str, Any]]:
    """The event's grade, and with several people, each of them with their own."""
    extensions: list[dict[str, Any]] = []
    if event.harm_scale == AHRQ_HARM_SCALE and event.harm:
        extensions.append({"url": HARM_EXTENSION, "valueCoding": _grade(event.harm)})
    if len(people) > 1:
        extensions += [{"url": PERSON_EXTENSION, "extension": _parts_of(person)} for person in people]
    return extensions


def _parts_of(person: Person) -> list[dict[str, Any]]:
    parts: list[dict[str, Any]] = [{"url": "role", "valueCode": person.role or "unknown"}]
    patient = _as_patient(person)
    if patient:
        parts.append({"url": "patient", "valueReference": patient})
    if person.physical_harm:
        parts.append({"url": "physicalHarm", "valueCoding": _grade(person.physical_harm)})
    if person.psychological_harm:
        parts.append({"url": "psychologicalHarm", "valueCoding": _grade(person.psychological_harm)})
    return parts


def _grade(harm: str) -> dict[str, str]:
    answer_code, answer_words = _HARM_ANSWERS[harm]
    return _coding(LOINC, answer_code, answer_words)


def _coding(system: str, code: str, display: str = "") -> dict[str, str]:
    coding = {"system": system, "code": code}
    if display:
        coding["display"] = display
    return coding
