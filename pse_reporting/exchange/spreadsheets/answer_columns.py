"""The columns that hold answers, as an export writes them and an import reads them.

A question's column has the answer that counts. That is taken to come from whoever the question is for.
Where it does not, a second column has what the reporter said.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ontology.questionnaires import AnswerType
from pse_reporting.taxonomy.models import Question
from pse_reporting.taxonomy.stored_sets import address_of, stored_sets

NOT_ANSWERED = "(not answered)"  # by the reporter

_AS_REPORTED = " (as reported)"
_BETWEEN_VALUES = ";"


@dataclass(frozen=True)
class AnswerColumn:
    heading: str
    question: Question
    is_as_reported: bool = False


def answer_columns() -> list[AnswerColumn]:
    """Two for every wording that there has been. Of those that read alike, one that is asked comes first."""
    namesakes: dict[str, list[Question]] = defaultdict(list)
    for question in sorted(stored_sets().wordings.values(), key=lambda question: question.retired):
        namesakes[" ".join(str(question).split())].append(question)
    columns = []
    for plain_heading, questions in namesakes.items():
        for question in questions:
            heading = plain_heading + _what_sets_it_apart(question, first=questions[0])
            columns.append(AnswerColumn(heading, question))
            columns.append(AnswerColumn(heading + _AS_REPORTED, question, is_as_reported=True))
    return columns


def _what_sets_it_apart(question: Question, first: Question) -> str:
    if question == first:
        return ""
    version = f"version {question.since_version}"
    if address_of(question) == address_of(first):
        return f" ({version})"
    address = f"{question.question_set.key}, {question.link_id}"
    return f" ({address}, {version})" if question.replaced else f" ({address})"


def as_cell(question: Question, values: Sequence[str]) -> str:
    """Several choices are a list, which is written as JSON if one of them holds the separator."""
    is_ambiguous = any(_BETWEEN_VALUES in value or value.startswith("[") for value in values)
    if question.type == AnswerType.SEVERAL_CHOICES and is_ambiguous:
        return json.dumps(values, ensure_ascii=False)
    return f"{_BETWEEN_VALUES} ".join(values)


def texts_in(question: Question, cell: str) -> list[str]:
    """The opposite of `as_cell`."""
    if question.type != AnswerType.SEVERAL_CHOICES or cell in question.choices:
        return [cell]
    if cell.startswith('["'):
        with suppress(ValueError, RecursionError):
            return [str(value) for value in json.loads(cell)]
    return [text.strip() for text in cell.split(_BETWEEN_VALUES)]
