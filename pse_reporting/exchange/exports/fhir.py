"""An event as a FHIR R4 AdverseEvent, which never says who reported it."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from ontology import AxisKind
from ontology.crosswalks import Correspondence, axis_uri
from pse_reporting.events.models import AHRQ_HARM_SCALE, Affected, Event, Harm, Kind
from pse_reporting.exchange.exports.hl7_categories import hl7_categories
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Term

# FHIR names an extension by a URL, which need not resolve. This host is reserved, so nobody else can own it.
HARM_EXTENSION = "http://pse-reporting.invalid/fhir/StructureDefinition/ahrq-harm"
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
    resource = {
        "resourceType": "AdverseEvent",
        "identifier": {"value": event.reference},
        "actuality": _actuality(event),
        "category": [*_categories(event, correspondences), *hl7_categories(event)],
        "event": {"text": narrative} if narrative else None,
        "subject": _subject(event),
        "date": _day(event.occurred_on),
        "recordedDate": _day(event.filed_on),
        "location": _location(event),
        **_harm(event),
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


def _subject(event: Event) -> dict[str, Any]:
    # A patient who is named in a report of harm to staff or a visitor is not its subject.
    if event.affected not in (Affected.STAFF, Affected.VISITOR):
        for report in event.reports.all():
            reference = report.patient_reference.strip()
            if reference:
                return {"type": "Patient", "identifier": {"value": reference}}
    reason = "not-applicable" if event.affected == Affected.NOBODY else "unknown"
    return {"extension": [{"url": DATA_ABSENT_REASON, "valueCode": reason}]}


def _harm(event: Event) -> dict[str, Any]:
    if event.harm_scale != AHRQ_HARM_SCALE or not event.harm:
        return {}
    elements: dict[str, Any] = {}
    for name, code in _HARM_IMPLIES.get(event.harm, {}).items():
        system = f"http://terminology.hl7.org/CodeSystem/adverse-event-{name}"
        elements[name] = {"coding": [_coding(system, code)]}
    answer_code, answer_words = _HARM_ANSWERS[event.harm]
    answer = _coding(LOINC, answer_code, answer_words)
    elements["extension"] = [{"url": HARM_EXTENSION, "valueCoding": answer}]
    return elements


def _coding(system: str, code: str, display: str = "") -> dict[str, str]:
    coding = {"system": system, "code": code}
    if display:
        coding["display"] = display
    return coding
