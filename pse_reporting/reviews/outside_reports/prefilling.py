"""What an event already says, as answers to a sheet's questions. The reporter is never among them."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from typing import Any

from django.db.models import Q

from ontology import AxisKind
from ontology.crosswalks import AHRQ
from ontology.questionnaires import NO, YES, Question
from ontology.taxonomy_csv import SAFETY_TARGET
from pse_reporting.accounts.models import Installation
from pse_reporting.events.models import AgeBand, Event, Harm, Kind, Person, Sex
from pse_reporting.events.people.patients import rows_of_each_patient
from pse_reporting.events.tag_lists import terms_covering
from pse_reporting.reviews.models import Deadline, DeadlineRule
from pse_reporting.reviews.outside_reports.standard_forms import patient_number_of
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.crosswalks import implied_classes_by_term

# By the name that a form's file gives it. A value is a text, or a choice's code or label.
Known = dict[str, list[str]]

_AHRQ_KINDS = {Kind.INCIDENT: "A3", Kind.NEAR_MISS: "A6", Kind.UNSAFE_CONDITION: "A9"}
_AHRQ_SEXES = {Sex.FEMALE: "F", Sex.MALE: "M", Sex.UNKNOWN: "UNK"}
_LFPSE_SEXES = {Sex.FEMALE: "1", Sex.MALE: "2", Sex.UNKNOWN: "3", Sex.OTHER: "4"}
_LFPSE_PHYSICAL = {Harm.NONE: "5", Harm.MILD: "4", Harm.MODERATE: "3", Harm.SEVERE: "2", Harm.DEATH: "1"}
_LFPSE_PSYCHOLOGICAL = {Harm.NONE: "4", Harm.MILD: "3", Harm.MODERATE: "2", Harm.SEVERE: "1"}
_LFPSE_AGES = {AgeBand.INFANT: "3", AgeBand.FROM_75: "11"}  # Our other bands each span two of theirs.
_LFPSE_HOSPITAL = "4"

# The starter's terms, with the code that each gives.
_AHRQ_INCORRECT = {
    "ST39": "A585",
    "ST06": "A1272",
    "ST05": "A1275",
    "ST24": "A1278",
    "ST10": "A1284",
    "ST08": "A1301",
}
_LFPSE_AGENTS = {"ST01": "4", "ST68": "3", "ST72": "9", "ST67": "11", "ST105": "8"}
_LFPSE_CHALLENGES = {"ST27": "1", "ST12": "2", "ST78": "3", "ST107": "4", "ST29": "5", "ST104": "7"}

# These answers to the starter's questions have other names in the standards.
_IN_A_STANDARDS_WORDS = {
    "Giving": "Administering",
    "By mouth": "Oral",
    "Into a vein": "Intravenous",
    "Under the skin": "Subcutaneous",
    "Into a muscle": "Intramuscular",
}


class Prefill:
    def __init__(self, event: Event) -> None:
        self._of_the_event = _facts_of(event) | _from_terms(event) | _from_own_questions(event)
        self._of_patients = [_facts_of_patient(patient) for patient in rows_of_each_patient(event)]

    @property
    def patients(self) -> int:
        return len(self._of_patients)

    def values_for(self, question: Question) -> list[str]:
        number = patient_number_of(question)
        known = self._of_patients[number - 1] if number else self._of_the_event
        values = [value for value in known.get(question.prefill, []) if value]
        if not question.type.has_choices:
            return [", ".join(values)] if values else []
        said = {value.casefold() for value in values}
        chosen = []
        for choice in question.choices:
            if choice.code.casefold() in said or choice.label.casefold() in said:
                chosen.append(choice.label)
        return chosen


def _facts_of(event: Event) -> Known:
    hospital = Installation.current().name
    disclosures = Deadline.objects.filter(rule__kind=DeadlineRule.Kind.DISCLOSURE)
    met_on_a_linked_report = Q(event__duplicate_of=event, done_on__isnull=False)
    owes_candour = disclosures.filter(Q(event=event) | met_on_a_linked_report).exists()
    return {
        "reference": [event.reference],
        "occurred_on": [_day(event.occurred_on)],
        "occurred_at": [f"{event.occurred_at:%H:%M}" if event.occurred_at else ""],
        "filed_on": [_day(event.filed_on)],
        "place": [event.unit.name, event.unit.site.name] if event.unit else [],
        "narrative": [event.narrative],
        "immediate_action": [event.report.immediate_action],
        "harm": [event.get_harm_display()],
        "hospital": [hospital],
        "responsible_organisation": [event.organisation if event.arose_outside else hospital],
        "owes_candour": [YES if owes_candour else NO],
        "ahrq_kind": [_coded(_AHRQ_KINDS, event.kind)],
        "lfpse_location": [] if event.arose_outside else [_LFPSE_HOSPITAL],
    }


def _from_terms(event: Event) -> Known:
    terms = catalogue()
    own_terms = dict.fromkeys(terms.current(term_id) for term_id in event.term_ids())
    starter_codes = {term.code for term in terms_covering(event, terms) if term.axis.name == SAFETY_TARGET}

    classes_by_term = implied_classes_by_term()
    categories = []
    for term_id in event.term_ids():
        categories += [each.target for each in classes_by_term.get(term_id, ()) if each.system == AHRQ]

    def codes_from(table: dict[str, str]) -> list[str]:
        return [table[code] for code in starter_codes & table.keys()]

    return {
        "subjects": [term.label for term in own_terms if term.axis.kind == AxisKind.SUBJECT],
        "clinical_area": [term.label for term in own_terms if term.axis.name == "Clinical area"],
        "ahrq_categories": categories,
        "ahrq_incorrect": codes_from(_AHRQ_INCORRECT),
        "lfpse_agents": codes_from(_LFPSE_AGENTS),
        "lfpse_challenges": codes_from(_LFPSE_CHALLENGES),
    }


def _from_own_questions(event: Event) -> Known:
    """An answer that someone has confirmed, such as the drug that was given."""
    known = defaultdict(list)
    for fact, value in event.answers.filter(overruled=False).values_list("question__prefill", "value"):
        known[f"answer:{fact}"].append(_IN_A_STANDARDS_WORDS.get(value, value))
    return known


def _facts_of_patient(patient: Person) -> Known:
    return {
        "patient_reference": [patient.reference],
        "age_band": [patient.get_age_band_display()],
        "sex": [patient.get_sex_display()],
        "physical_harm": [patient.get_physical_harm_display()],
        "psychological_harm": [patient.get_psychological_harm_display()],
        "ahrq_sex": [_coded(_AHRQ_SEXES, patient.sex)],
        "lfpse_sex": [_coded(_LFPSE_SEXES, patient.sex)],
        "lfpse_age": [_coded(_LFPSE_AGES, patient.age_band)],
        "lfpse_physical_harm": [_coded(_LFPSE_PHYSICAL, patient.physical_harm)],
        "lfpse_psychological_harm": [_coded(_LFPSE_PSYCHOLOGICAL, patient.psychological_harm)],
    }


def _coded(codes: Mapping[Any, str], value: str) -> str:
    return codes.get(value, "")


def _day(day: date | None) -> str:
    return day.isoformat() if day else ""
