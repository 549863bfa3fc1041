"""Answers that a report's own words give, for a person to confirm."""

from collections.abc import Sequence

from pse_reporting.events.models import Report
from pse_reporting.taxonomy.models import Question


def likely_answers(report: Report, questions: Sequence[Question]) -> dict[Question, list[str]]:
    """Values for some of these unanswered questions, each of which has a `prefill` key.

    A receipt shows them too, so they come only from what the reporter told.
    """
    return {}
