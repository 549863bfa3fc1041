"""The public face of `events.questions`: what can be done."""

from pse_reporting.events.questions.saving_sets import save_question_set

__all__ = ["save_question_set"]
