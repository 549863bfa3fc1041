"""One change to a set of questions at a time. Each function returns the changed set."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ontology.questionnaires.values import Group, Question, QuestionSet

Item = TypeVar("Item", Group, Question)


def with_group(question_set: QuestionSet, group: Group) -> QuestionSet:
    """In place of the one with its link id, or else last."""
    return replace(question_set, groups=_with(question_set.groups, group))


def with_question(question_set: QuestionSet, group_link_id: str, question: Question) -> QuestionSet:
    """It keeps its place if it stays in its group, and otherwise comes last in the new one."""

    def change(group: Group) -> tuple[Question, ...]:
        if group.link_id == group_link_id:
            return _with(group.questions, question)
        return _without(group.questions, question.link_id)

    if group_link_id not in [group.link_id for group in question_set.groups]:
        question_set = with_group(question_set, Group(group_link_id))
    return _changing_questions(question_set, change)


def without(question_set: QuestionSet, link_id: str) -> QuestionSet:
    """Less this question, or less this group and its questions."""
    question_set = replace(question_set, groups=_without(question_set.groups, link_id))
    return _changing_questions(question_set, lambda group: _without(group.questions, link_id))


def moved(question_set: QuestionSet, link_id: str, places: int) -> QuestionSet:
    """A question moves within its group, and a group within the set. Negative is towards the start."""
    question_set = replace(question_set, groups=_moved(question_set.groups, link_id, places))
    return _changing_questions(question_set, lambda group: _moved(group.questions, link_id, places))


def _changing_questions(
    question_set: QuestionSet, change: Callable[[Group], tuple[Question, ...]]
) -> QuestionSet:
    groups = [replace(group, questions=change(group)) for group in question_set.groups]
    return replace(question_set, groups=tuple(groups))


def _with(items: tuple[Item, ...], new: Item) -> tuple[Item, ...]:
    if any(item.link_id == new.link_id for item in items):
        return tuple(new if item.link_id == new.link_id else item for item in items)
    with_the_new_one = list(items)
    with_the_new_one.append(new)
    return tuple(with_the_new_one)


def _without(items: tuple[Item, ...], link_id: str) -> tuple[Item, ...]:
    return tuple(item for item in items if item.link_id != link_id)


def _moved(items: tuple[Item, ...], link_id: str, places: int) -> tuple[Item, ...]:
    reordered = list(items)
    for index, item in enumerate(items):
        if item.link_id == link_id:
            reordered.insert(max(index + places, 0), reordered.pop(index))
    return tuple(reordered)
