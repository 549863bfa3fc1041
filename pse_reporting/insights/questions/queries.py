"""The public face of `insights.questions`: what can be read."""

from pse_reporting.insights.questions.answers import answer_question, events_asked_about
from pse_reporting.insights.questions.parsing import ParsedQuestion, parse_question

__all__ = ["ParsedQuestion", "answer_question", "events_asked_about", "parse_question"]
