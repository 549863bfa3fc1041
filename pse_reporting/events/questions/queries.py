"""The public face of `events.questions`: what can be read."""

from pse_reporting.events.questions.checking import checked_values
from pse_reporting.events.questions.rule_words import OPERATOR_WORDS, rule_in_words
from pse_reporting.events.questions.searching import problem_with
from pse_reporting.events.questions.situations import Answers, Situation, overlaid

__all__ = [
    "OPERATOR_WORDS",
    "Answers",
    "Situation",
    "checked_values",
    "overlaid",
    "problem_with",
    "rule_in_words",
]
