"""The questions on the report form: those that are always asked, and those that a chosen term brings.

Any others wait for the receipt, so that the form does not grow by itself. Filing checks the answers.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from django import forms

from pse_reporting.events.questions.queries import Answers, Situation, overlaid
from pse_reporting.reviews.answers.queries import Asked
from pse_reporting.taxonomy.models import Question, Term
from pse_reporting.taxonomy.queries import address_of
from pse_reporting.web.shared.answer_fields import AnswersForm, posted_answers


def fields_always_asked(data: Any) -> list[forms.BoundField]:
    situation = Situation()
    typed = posted_answers(data, situation.sets)
    return _fields(situation.for_the_reporter(overlaid({}, typed)), data, situation)


def fields_brought_by(terms: Collection[Term], data: Any) -> list[forms.BoundField]:
    if not terms:
        return []
    situation = _situation(terms, data)
    answers = overlaid({}, posted_answers(data, situation.sets))
    asked_anyway = replace(situation, term_ids=()).for_the_reporter(answers)
    brought = [question for question in situation.for_the_reporter(answers) if question not in asked_anyway]
    return _fields(brought, data, situation)


def answers_to_file(terms: Collection[Term], data: Any) -> Answers:
    """Without those to the questions of a term that has been taken off again."""
    situation = _situation(terms, data)
    answers = overlaid({}, posted_answers(data, situation.sets))
    asked = {address_of(question) for question in situation.for_the_reporter(answers)}
    return {question: values for question, values in answers.items() if address_of(question) in asked}


def _situation(terms: Collection[Term], data: Any) -> Situation:
    return Situation(data.get("kind", ""), data.get("harm", ""), [term.pk for term in terms])


def _fields(questions: list[Question], data: Any, situation: Situation) -> list[forms.BoundField]:
    typed = posted_answers(data, situation.sets)
    form = AnswersForm(data or None).as_unchecked()
    form.ask([Asked(question, typed.get(question, [])) for question in questions], situation.sets)
    return form.answer_fields()
