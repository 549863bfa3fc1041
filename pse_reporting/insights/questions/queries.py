"""The public face of `insights.questions`: what can be read."""

from pse_reporting.insights.questions.answers import goes_with, tried_for
from pse_reporting.insights.questions.parsing import link_question

__all__ = ["goes_with", "link_question", "tried_for"]
