"""Finding the events that have an answer."""

import re
from datetime import date

from django.db.models import Case, FloatField, Q, QuerySet, When
from django.db.models.functions import Cast

from ontology.questionnaires import AnswerType
from pse_reporting.events.models import Answer
from pse_reporting.taxonomy.models import Question

RANGE = ".."

# Redaction can leave other words where a number or a date was.
_STORED_NUMBER = r"^-?[0-9]+(\.[0-9]+)?$"
_STORED_DATE = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"
_QUOTED = re.compile(r'"(.+)"', re.DOTALL)


def counted_with(question: Question) -> tuple[int, str, str, str]:
    """The wordings that share this are filtered and charted as one. Another type or unit is another scale."""
    return question.question_set_id, question.link_id, question.type, question.unit


def answered(question: Question | None, text: str) -> Q:
    """The events with this answer to the question, or to any if none is given."""
    answers = Answer.objects.filter(overruled=False)
    if question:
        set_id, link_id, answer_type, unit = counted_with(question)
        wordings = Question.objects.filter(question_set=set_id, link_id=link_id, type=answer_type, unit=unit)
        answers = answers.filter(question__in=wordings)
    if text:
        answers = _matching(answers, question, text)
    return Q(pk__in=answers.values("event"))


def _matching(answers: QuerySet[Answer], question: Question | None, text: str) -> QuerySet[Answer]:
    quoted = _QUOTED.fullmatch(text)
    if quoted:
        return answers.filter(value__iexact=quoted[1])
    if question and AnswerType(question.type).is_ordered:
        return _within(answers, question, text)
    if question and _is_a_choice(question, text):
        # A choice is matched whole, so that "No" does not find "Not known".
        return answers.filter(value__iexact=text)
    return answers.filter(value__icontains=text)


def _is_a_choice(question: Question, text: str) -> bool:
    return question.type == AnswerType.YES_NO or text.casefold() in map(str.casefold, question.choices)


def _within(answers: QuerySet[Answer], question: Question, text: str) -> QuerySet[Answer]:
    try:
        least, most = range_in(question, text)
    except ValueError:
        return answers.none()
    if question.type == AnswerType.NUMBER:
        amount = Case(When(value__regex=_STORED_NUMBER, then=Cast("value", FloatField())))
    else:
        amount = Case(When(value__regex=_STORED_DATE, then="value"))
    answers = answers.alias(amount=amount).filter(amount__isnull=False)
    if least is not None:
        answers = answers.filter(amount__gte=least)
    if most is not None:
        answers = answers.filter(amount__lte=most)
    return answers


def range_in(question: Question, text: str) -> tuple[float | str | None, float | str | None]:
    """The least and the most, from "5", "2..5", "5.." or "..5". It raises ValueError for anything else."""
    least, separator, most = text.partition(RANGE)
    if not separator:
        most = least
    return _bound(question, least.strip()), _bound(question, most.strip())


def _bound(question: Question, text: str) -> float | str | None:
    if not text:
        return None
    if question.type == AnswerType.DATE:
        return date.fromisoformat(text).isoformat()
    if not re.fullmatch(_STORED_NUMBER, text):
        raise ValueError(text)
    return float(text)


def problem_with(question: Question | None, text: str) -> str:
    """Why this cannot be looked for among the question's answers. It is blank if it can."""
    if question is None or not AnswerType(question.type).is_ordered or _QUOTED.fullmatch(text):
        return ""
    try:
        range_in(question, text)
    except ValueError:
        if question.type == AnswerType.DATE:
            return "Give a date or a range, as in 2025-03-31 or 2025-01-01..2025-03-31."
        return "Give a number or a range, as in 5, 2..5 or 5.. for five or more."
    return ""
