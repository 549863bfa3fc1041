"""Checking what someone has answered, before it is stored."""

from collections.abc import Mapping, Sequence

from django.core.exceptions import ValidationError

from ontology.questionnaires import AnswerError, AskedOf, parse_answers
from pse_reporting.taxonomy.models import Question

# What was sent for each question. Only one of several choices needs a list.
Sent = Mapping[Question, str | Sequence[str]]


def checked_values(question: Question, sent: str | Sequence[str]) -> list[str]:
    """The values to store, which are none for a blank answer."""
    try:
        return parse_answers(question.as_value(), [sent] if isinstance(sent, str) else sent)
    except AnswerError as error:
        raise ValidationError(str(error)) from error


def check_one_wording_each(sent: Sent) -> None:
    seen = set()
    for question in sent:
        if (question.question_set_id, question.link_id) in seen:
            raise ValidationError(f"Answer only one wording of “{question.text}”.")
        seen.add((question.question_set_id, question.link_id))


def checked_answers_of_reporter(sent: Sent) -> dict[Question, list[str]]:
    """The answers that are not blank."""
    check_one_wording_each(sent)
    answers = {question: checked_values(question, texts) for question, texts in sent.items()}
    for question, values in answers.items():
        if values and question.asked_of != AskedOf.REPORTER:
            raise ValidationError(f"“{question.text}” is for whoever handles the event to answer.")
    return {question: values for question, values in answers.items() if values}
