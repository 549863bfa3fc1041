"""Sets of questions in and out as FHIR Questionnaire, and an event's answers as QuestionnaireResponse."""
