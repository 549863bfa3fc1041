"""An event's answers in an export."""

from collections.abc import Iterable

from django.db.models import QuerySet

from ontology.questionnaires import AskedOf
from pse_reporting.events.models import Answer, Event
from pse_reporting.exchange.spreadsheets.answer_columns import (
    NOT_ANSWERED,
    AnswerColumn,
    answer_columns,
    as_cell,
)


def answered_columns(events: QuerySet[Event]) -> list[AnswerColumn]:
    """Those in which any of the events has something."""
    rows = Answer.objects.filter(event__in=events).order_by()
    standing = rows.filter(overruled=False)
    by_handlers = _question_ids(standing.filter(report=None))
    by_reporters = _question_ids(standing.exclude(report=None))
    overruled = _question_ids(rows.filter(overruled=True))

    columns = []
    for column in answer_columns():
        question = column.question
        by_the_other = by_handlers if question.asked_of == AskedOf.REPORTER else by_reporters
        answerers = [by_the_other] if column.is_as_reported else [by_handlers, by_reporters]
        if any(question.pk in question_ids for question_ids in [overruled, *answerers]):
            columns.append(column)
    return sorted(columns, key=lambda column: column.question.pk)


def answer_cell(column: AnswerColumn, answers: Iterable[Answer]) -> str:
    """`answers` are all of one event's."""
    question = column.question
    rows = [answer for answer in answers if answer.question_id == question.pk]
    standing = [row.value for row in rows if not row.overruled]
    if not column.is_as_reported:
        return as_cell(question, standing)
    reported = [row.value for row in rows if row.report_id]
    as_expected = standing if question.asked_of == AskedOf.REPORTER else []
    if reported == as_expected:
        return ""
    return as_cell(question, reported) or NOT_ANSWERED


def _question_ids(answers: QuerySet[Answer]) -> set[int]:
    return set(answers.values_list("question", flat=True).distinct())
