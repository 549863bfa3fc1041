"""The URLs by which FHIR knows extensions and code systems. None of them is ever fetched."""

from ontology.questionnaires.values import QuestionSet

# This host is reserved, so nobody else can own it.
_OWN = "http://pse-reporting.invalid/fhir"
_HL7 = "http://hl7.org/fhir"

SET_KEYS = f"{_OWN}/question-set"

KIND = f"{_OWN}/StructureDefinition/applies-to-kind"
HARM = f"{_OWN}/StructureDefinition/applies-to-harm"
TERM = f"{_OWN}/StructureDefinition/applies-to-term"
ANSWER = f"{_OWN}/StructureDefinition/applies-to-answer"
ANY_ANSWER = f"{_OWN}/StructureDefinition/any-answer-is-enough"
ON_REQUEST = f"{_OWN}/StructureDefinition/on-request"
ASKED_OF = f"{_OWN}/StructureDefinition/asked-of"
PREFILL = f"{_OWN}/StructureDefinition/prefill"
EMPTY_GROUP = f"{_OWN}/StructureDefinition/empty-group"

UNIT = f"{_HL7}/StructureDefinition/questionnaire-unit"
HIDDEN = f"{_HL7}/StructureDefinition/questionnaire-hidden"
ITEM_CONTROL = f"{_HL7}/StructureDefinition/questionnaire-itemControl"
ITEM_CONTROLS = f"{_HL7}/questionnaire-item-control"
ENABLE_WHEN_EXPRESSION = f"{_HL7}/uv/sdc/StructureDefinition/sdc-questionnaire-enableWhenExpression"
YES_NO_DONT_KNOW = f"{_HL7}/ValueSet/yesnodontknow"


def own_url(key: str) -> str:
    """Take a set's key, and return the address that it has if its file gave it none."""
    return f"{_OWN}/Questionnaire/{key}"


def canonical_url(question_set: QuestionSet) -> str:
    """Take a set, and return the address by which other programs know it."""
    return question_set.url or own_url(question_set.key)
