"""A stored answer as one of FHIR's typed values."""

from decimal import Decimal
from typing import Any

from ontology.questionnaires.answers import YES, AnswerError, parse_answer
from ontology.questionnaires.fhir.elements import Json, without_blanks
from ontology.questionnaires.values import AnswerType, Choice, Question

_LARGEST_INTEGER = 2**31 - 1


def typed_value(question: Question, value: str, prefix: str = "value") -> Json | None:
    """Take an answer as it is stored, and return it as a part such as `{"valueBoolean": True}`.

    Returns None if the question's type cannot hold it exactly, as when it has been redacted.
    """
    try:
        if parse_answer(question, value) != value:
            return None
    except AnswerError:
        return None
    typed = _type_and_value(question, value)
    return {prefix + typed[0]: typed[1]} if typed else None


def choice_value(choice: Choice) -> tuple[str, Any]:
    """Take a choice, and return the name of its FHIR type, with its value."""
    if not choice.code and not choice.system:
        return "String", choice.label
    return "Coding", without_blanks({"system": choice.system, "code": choice.code, "display": choice.label})


def _type_and_value(question: Question, value: str) -> tuple[str, Any] | None:
    if question.type.has_choices:
        return choice_value(next(choice for choice in question.choices if choice.label == value))
    if question.type == AnswerType.YES_NO:
        return "Boolean", value == YES
    if question.type == AnswerType.DATE:
        return "Date", value
    if question.type != AnswerType.NUMBER:
        return "String", value
    if question.whole_number:
        return ("Integer", int(value)) if abs(int(value)) <= _LARGEST_INTEGER else None
    return ("Decimal", float(value)) if Decimal(str(float(value))) == Decimal(value) else None
