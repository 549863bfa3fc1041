"""The public face of `insights.questions`: what can be read."""

from pse_reporting.insights.questions.answers import Answer, answer_question, units_out_of_sight
from pse_reporting.insights.questions.parsing import ParsedQuestion, parse_question, read_question
from pse_reporting.insights.questions.question import Question

__all__ = [
    "Answer",
    "ParsedQuestion",
    "Question",
    "answer_question",
    "parse_question",
    "read_question",
    "units_out_of_sight",
]
