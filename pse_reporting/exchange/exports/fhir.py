"""An event as a FHIR R4 AdverseEvent. Who reported it is never read."""

from collections.abc import Mapping, Sequence
from typing import Any

from ontology import AxisKind
from ontology.crosswalks import Correspondence, MatchType, axis_uri
from pse_reporting.events.models import AHRQ_HARM_SCALE, Affected, Event, Harm, Kind
from pse_reporting.taxonomy.catalogue import catalogue

HARM_EXTENSION = "urn:pse-reporting:fhir:ahrq-harm"
DATA_ABSENT_REASON = "http://hl7.org/fhir/StructureDefinition/data-absent-reason"
LOINC = "http://loinc.org"

# A narrower or merely related class may be untrue of the event.
_TRUE_OF_THE_EVENT = (MatchType.EXACT, MatchType.CLOSE, MatchType.BROAD)

# FHIR knows these schemes by another URI than the base of their classes.
_FHIR_SYSTEMS = {"http://snomed.info/id": "http://snomed.info/sct", "https://loinc.org": LOINC}

# The answers to LOINC 74560-4.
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
    """`correspondences` is keyed by term id. The caller decides who may see the result."""
    narrative = event.narrative.strip()
    resource = {
        "resourceType": "AdverseEvent",
        "identifier": {"value": event.reference},
        # FHIR requires one of the two, so an event of no stated kind is taken to have happened.
        "actuality": "potential" if event.kind in (Kind.NEAR_MISS, Kind.UNSAFE_CONDITION) else "actual",
        "category": _categories(event, correspondences),
        "event": narrative and {"text": narrative},
        "subject": _subject(event),
        # Days only: FHIR wants a UTC offset with a time, and the hospital's clock has none.
        "date": event.occurred_on and event.occurred_on.isoformat(),
        "recordedDate": event.filed_on and event.filed_on.isoformat(),
        "location": event.unit and {"display": f"{event.unit.name}, {event.unit.site.name}"},
        **_harm(event),
    }
    return {name: value for name, value in resource.items() if value}  # FHIR forbids empty elements


def _categories(event: Event, correspondences: Mapping[int, Sequence[Correspondence]]) -> list[object]:
    """One concept for each term, because the codings of a concept must all be about one thing."""
    categories: list[object] = []
    for term in dict.fromkeys(map(catalogue().current, event.term_ids())):
        if term.axis.kind != AxisKind.SUBJECT:
            continue
        codings = [_coding(axis_uri(term.axis.name), term.code, term.label)]
        for each in correspondences.get(term.pk, ()):
            if each.match in _TRUE_OF_THE_EVENT:
                system = each.system.rstrip("/#:")
                codings.append(_coding(_FHIR_SYSTEMS.get(system, system), each.target, each.target_label))
        categories.append({"coding": codings, "text": term.label})
    return categories


def _subject(event: Event) -> dict[str, Any]:
    # A patient who is named in a report of harm to staff or a visitor is not its subject.
    if event.affected not in (Affected.STAFF, Affected.VISITOR):
        for report in event.reports.all():
            if reference := report.patient_reference.strip():
                return {"type": "Patient", "identifier": {"value": reference}}
    reason = "not-applicable" if event.affected == Affected.NOBODY else "unknown"
    return {"extension": [{"url": DATA_ABSENT_REASON, "valueCode": reason}]}


def _harm(event: Event) -> dict[str, Any]:
    if event.harm_scale != AHRQ_HARM_SCALE or not event.harm:
        return {}
    elements = {
        name: {"coding": [_coding(f"http://terminology.hl7.org/CodeSystem/adverse-event-{name}", code)]}
        for name, code in _HARM_IMPLIES.get(event.harm, {}).items()
    }
    answer = _coding(LOINC, *_HARM_ANSWERS[event.harm])
    return {**elements, "extension": [{"url": HARM_EXTENSION, "valueCoding": answer}]}


def _coding(system: str, code: str, display: str = "") -> dict[str, str]:
    return {"system": system, "code": code} | ({"display": display} if display else {})
