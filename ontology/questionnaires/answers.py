"""Checking an answer against its question's type, and writing it in the one form in which it is stored."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from ontology.questionnaires.values import MAX_ANSWER_LENGTH, AnswerType, Question

YES = "Yes"
NO = "No"

_YES_OR_NO = {"yes": YES, "y": YES, "true": YES, "no": NO, "n": NO, "false": NO}
_NUMBER = re.compile(r"[-+]?([0-9]{1,15}(\.[0-9]{0,10})?|\.[0-9]{1,10})")
_MOST_CHOICES_NAMED = 12


class AnswerError(ValueError):
    """Its message names the question and says what would do."""


def parse_answers(question: Question, texts: Iterable[str]) -> list[str]:
    """The values to store. Blanks are left out, and only a question of several choices has more than one."""
    parsed = [parse_answer(question, text) for text in texts if text.strip()]
    values = list(dict.fromkeys(parsed))
    if question.type == AnswerType.SEVERAL_CHOICES:
        return [choice.label for choice in question.choices if choice.label in values]
    if len(values) > 1:
        raise AnswerError(f"Give one answer to “{question.text}”.")
    return values


def parse_answer(question: Question, text: str) -> str:
    """A choice's label, "Yes" or "No", a plain decimal, an ISO date, or the text itself."""
    text = text.strip()
    if len(text) > MAX_ANSWER_LENGTH or "\0" in text:
        raise AnswerError(f"Answer “{question.text}” in at most {MAX_ANSWER_LENGTH} ordinary characters.")
    if question.type.has_choices:
        return _choice(question, text)
    if question.type == AnswerType.YES_NO:
        return _yes_or_no(question, text)
    if question.type == AnswerType.NUMBER:
        return _number(question, text)
    if question.type == AnswerType.DATE:
        return _date(question, text)
    return text


def _choice(question: Question, text: str) -> str:
    labels = [choice.label for choice in question.choices]
    if text in labels:
        return text
    for label in labels:
        if label.casefold() == text.casefold():
            return label
    if len(labels) > _MOST_CHOICES_NAMED:
        raise AnswerError(f"Answer “{question.text}” with one of its {len(labels)} choices.")
    raise AnswerError(f"Answer “{question.text}” with one of: {', '.join(labels)}.")


def _yes_or_no(question: Question, text: str) -> str:
    if text.casefold() not in _YES_OR_NO:
        raise AnswerError(f"Answer “{question.text}” with Yes or No.")
    return _YES_OR_NO[text.casefold()]


def _number(question: Question, text: str) -> str:
    if not _NUMBER.fullmatch(text):
        raise AnswerError(f"Answer “{question.text}” with a number in digits, and nothing else.")
    number = Decimal(text)
    if question.whole_number and number != number.to_integral_value():
        raise AnswerError(f"Answer “{question.text}” with a whole number.")
    return format(number.normalize(), "f") if number else "0"


def _date(question: Question, text: str) -> str:
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise AnswerError(f"Answer “{question.text}” with a date, written as 2025-03-31.") from None
