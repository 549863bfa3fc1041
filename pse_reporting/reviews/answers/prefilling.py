"""Answers that a report's own words give, for a person to confirm."""

from collections.abc import Sequence
from contextlib import suppress

from narrative.stated import stated_facts
from ontology.questionnaires import AnswerError, parse_answers
from pse_reporting.events.models import Report
from pse_reporting.taxonomy.dictionary import dictionary
from pse_reporting.taxonomy.models import Question


def likely_answers(report: Report, questions: Sequence[Question]) -> dict[Question, list[str]]:
    """Values for some of these unanswered questions, each of which has a `prefill` key.

    A receipt shows them too, so they come only from what the reporter told.
    """
    facts = stated_facts(report.narrative, dictionary())
    answers = {}
    for question in questions:
        fact = facts.get(question.prefill)
        if fact:
            # The hospital may have changed the question's choices, so that the fact is none of them.
            with suppress(AnswerError):
                answers[question] = parse_answers(question.as_value(), [fact])
    return answers
