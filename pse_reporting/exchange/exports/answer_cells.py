"""An event's answers in an export."""

from collections.abc import Sequence

from django.db.models import F
from django.db.models.lookups import IsNull

from ontology.questionnaires import AskedOf
from pse_reporting.events.id_sets import Ids, among
from pse_reporting.events.models import Answer
from pse_reporting.exchange.exports.stored_events import Reply
from pse_reporting.exchange.spreadsheets.answer_columns import (
    NOT_ANSWERED,
    AnswerColumn,
    answer_columns,
    as_cell,
)


def answered_columns(event_ids: Ids) -> list[AnswerColumn]:
    """Those in which any of the events has something."""
    by_handlers: set[int] = set()
    by_reporters: set[int] = set()
    overruled: set[int] = set()
    answers = Answer.objects.filter(among(event_ids, "event")).order_by()
    kinds = answers.values_list("question", "overruled", IsNull(F("report"), True)).distinct()
    for question_id, is_overruled, is_a_handlers in kinds:
        if is_overruled:
            overruled.add(question_id)
        elif is_a_handlers:
            by_handlers.add(question_id)
        else:
            by_reporters.add(question_id)

    columns = []
    for column in answer_columns():
        question = column.question
        by_the_other = by_handlers if question.asked_of == AskedOf.REPORTER else by_reporters
        answerers = [by_the_other] if column.is_as_reported else [by_handlers, by_reporters]
        if any(question.pk in question_ids for question_ids in [overruled, *answerers]):
            columns.append(column)
    return sorted(columns, key=lambda column: column.question.pk)


def answer_cell(column: AnswerColumn, rows: Sequence[Reply]) -> str:
    """`rows` are one event's answers to the column's question."""
    question = column.question
    standing = [row.value for row in rows if not row.overruled]
    if not column.is_as_reported:
        return as_cell(question, standing)
    reported = [row.value for row in rows if row.report_id]
    as_expected = standing if question.asked_of == AskedOf.REPORTER else []
    if reported == as_expected:
        return ""
    return as_cell(question, reported) or NOT_ANSWERED
