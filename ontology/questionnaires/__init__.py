"""Sets of questions as plain values: what they hold, when they apply, and what counts as an answer."""

from ontology.questionnaires.answers import NO, YES, AnswerError, parse_answer, parse_answers
from ontology.questionnaires.applying import Facts, in_order_of_asking, questions_that_apply
from ontology.questionnaires.checking import QuestionSetError, check_question_set
from ontology.questionnaires.values import (
    AnswerType,
    Applies,
    AskedOf,
    Choice,
    Condition,
    Group,
    Operator,
    Question,
    QuestionSet,
    TermCode,
)

__all__ = [
    "NO",
    "YES",
    "AnswerError",
    "AnswerType",
    "Applies",
    "AskedOf",
    "Choice",
    "Condition",
    "Facts",
    "Group",
    "Operator",
    "Question",
    "QuestionSet",
    "QuestionSetError",
    "TermCode",
    "check_question_set",
    "in_order_of_asking",
    "parse_answer",
    "parse_answers",
    "questions_that_apply",
]
