"""The sets of questions that a sheet can have. The codes are the standards', and the words are ours."""

import csv
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import groupby
from operator import itemgetter

from ontology.questionnaires import AnswerType, Applies, Choice, Condition, Group, Question, QuestionSet

_FOR_EACH_PATIENT = "Each patient"
_PATIENT_MARK = "#"


def question_set(form: str, patients: int) -> QuestionSet:
    """The questions about a patient are asked once for each."""
    groups: list[Group] = []
    for group in _groups_of(form):
        groups += _for_each_patient(group, patients) if group.title == _FOR_EACH_PATIENT else [group]
    return QuestionSet(key=form, name=form, groups=tuple(groups))


def element_of(question: Question) -> str:
    """Its name in the standard."""
    return question.link_id.partition(_PATIENT_MARK)[0]


def patient_number_of(question: Question) -> int | None:
    """Patients are counted from 1. It is None for a question about the event."""
    number = question.link_id.partition(_PATIENT_MARK)[2]
    return int(number) if number else None


def patients_in(link_ids: Iterable[str]) -> int:
    return len({link_id.partition(_PATIENT_MARK)[2] for link_id in link_ids if _PATIENT_MARK in link_id})


def _for_each_patient(group: Group, patients: int) -> Iterator[Group]:
    for number in range(1, patients + 1):
        questions = [
            replace(question, link_id=f"{question.link_id}{_PATIENT_MARK}{number}")
            for question in group.questions
        ]
        title = f"Patient {number}"
        yield Group(title, title, tuple(questions))


@cache
def _groups_of(form: str) -> list[Group]:
    text = (files(__package__) / "forms" / f"{form}.csv").read_text(encoding="utf-8")
    earlier: dict[str, Question] = {}
    groups = []
    for title, rows in groupby(csv.DictReader(text.splitlines()), key=itemgetter("group")):
        questions = []
        for row in rows:
            question = _as_question(row, earlier)
            earlier[question.link_id] = question
            questions.append(question)
        groups.append(Group(title, title, tuple(questions)))
    return groups


def _as_question(row: dict[str, str], earlier: dict[str, Question]) -> Question:
    choices = []
    for pair in filter(None, row["choices"].split("|")):
        code, _, label = pair.partition("=")
        choices.append(Choice(label, code))
    return Question(
        link_id=row["element"],
        text=row["text"],
        type=AnswerType(row["type"]),
        choices=tuple(choices),
        required=bool(row["required"]),
        prefill=row["prefill"],
        applies=_when(row["when"], earlier),
    )


def _when(cell: str, earlier: dict[str, Question]) -> Applies:
    """The cell names an earlier element and one of its codes, as "DE21=A54" does."""
    if not cell:
        return Applies()
    element, _, code = cell.partition("=")
    labels = {choice.code: choice.label for choice in earlier[element].choices}
    return Applies(conditions=(Condition(element, value=labels.get(code, code)),))
