"""The public face of `events.questions`: what can be read."""

from pse_reporting.events.questions.checking import checked_values
from pse_reporting.events.questions.situations import (
    Answers,
    Situation,
    overlaid,
    questions_for,
    values_by_question,
)

__all__ = ["Answers", "Situation", "checked_values", "overlaid", "questions_for", "values_by_question"]
