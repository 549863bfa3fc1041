"""Sets of questions as FHIR R4 Questionnaire, and their answers as QuestionnaireResponse, in JSON."""

from ontology.questionnaires.fhir.elements import MAX_FILE_BYTES
from ontology.questionnaires.fhir.reading import LoadedSet, read_questionnaires
from ontology.questionnaires.fhir.responses import Answered, as_response
from ontology.questionnaires.fhir.writing import as_bundle, as_questionnaire

__all__ = [
    "MAX_FILE_BYTES",
    "Answered",
    "LoadedSet",
    "as_bundle",
    "as_questionnaire",
    "as_response",
    "read_questionnaires",
]
