"""The answers that a file's row gives to the hospital's own questions."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from ontology.questionnaires import AnswerError, AnswerType, AskedOf, parse_answers
from ontology.tables import Problem, Row
from pse_reporting import declare
from pse_reporting.events.models import Answer, Report
from pse_reporting.exchange.spreadsheets.answer_columns import (
    NOT_ANSWERED,
    AnswerColumn,
    answer_columns,
    texts_in,
)
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.stored_sets import address_of, stored_sets

AnswerCells = Mapping[AnswerColumn, str]

# Another system's words for an answer are kept as they are. Only other types have a form to keep to.
_TAKEN_AS_WRITTEN = (AnswerType.TEXT, AnswerType.CHOICE)


def answer_columns_among(headings: Collection[str]) -> dict[str, AnswerColumn]:
    by_heading = {column.heading: column for column in answer_columns()}
    spaced_alike = {heading: " ".join(heading.split()) for heading in headings}
    return {heading: by_heading[spaced] for heading, spaced in spaced_alike.items() if spaced in by_heading}


def answer_cells(row: Row, columns: Mapping[str, AnswerColumn]) -> AnswerCells:
    """A cell such as "N/A" is no number, date or yes, but it may be a choice."""
    cells = {}
    for heading, column in columns.items():
        question = column.question
        may_be_anything = question.type in _TAKEN_AS_WRITTEN or row[heading] in question.choices
        cell = row[heading] if may_be_anything else row.value(heading)
        if cell:
            cells[column] = cell
    return cells


def problems_of_answers(row: Row, cells: AnswerCells) -> Iterator[Problem]:
    for column, cell in cells.items():
        try:
            _parsed(column, cell)
        except AnswerError as error:
            yield row.problem(column.heading, str(error))


def answer_rows(cells: AnswerCells, report: Report) -> Iterator[Answer]:
    """For cells that have no problems. The rows are not saved yet."""
    standing = dict(_parsed(column, cell) for column, cell in cells.items() if not column.is_as_reported)
    reported = dict(_parsed(column, cell) for column, cell in cells.items() if column.is_as_reported)
    for question, values in standing.items():
        if question.asked_of == AskedOf.REPORTER:
            reported.setdefault(question, values)
        if reported.get(question) != values:
            yield from (Answer(event_id=report.event_id, question=question, value=value) for value in values)
    for question, values in reported.items():
        is_overruled = standing.get(question) != values
        for value in values:
            yield Answer(
                event_id=report.event_id,
                report=report,
                question=question,
                value=value,
                overruled=is_overruled,
            )


def _parsed(column: AnswerColumn, cell: str) -> tuple[Question, list[str]]:
    """A file may be older than a change to a question's type or choices, and then an earlier wording fits."""
    question = column.question
    if column.is_as_reported and cell == NOT_ANSWERED:
        return question, []
    if declare.REMOVED in cell:
        return question, texts_in(question, cell)
    try:
        return question, _values(question, cell)
    except AnswerError:
        for earlier in _earlier_wordings(question):
            with suppress(AnswerError):
                return earlier, _values(earlier, cell)
        if question.type in _TAKEN_AS_WRITTEN:
            return question, [cell]
        raise


def _values(question: Question, cell: str) -> list[str]:
    return parse_answers(question.as_value(), texts_in(question, cell))


def _earlier_wordings(question: Question) -> Iterator[Question]:
    """Those with the same words, the latest first."""
    for wording in reversed(stored_sets().wordings.values()):
        if wording.replaced and wording.text == question.text and address_of(wording) == address_of(question):
            yield wording
