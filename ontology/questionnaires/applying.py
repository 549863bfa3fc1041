"""Which questions apply to an event, given what is known of it and what has been answered."""

import operator
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from graphlib import TopologicalSorter
from typing import Any

from ontology.questionnaires.values import (
    AnswerType,
    Applies,
    Condition,
    Operator,
    Question,
    QuestionSet,
    TermCode,
)

Address = tuple[str, str]  # a set's key, and a question's link id

_COMPARISONS: dict[Operator, Callable[[Any, Any], bool]] = {
    Operator.MORE_THAN: operator.gt,
    Operator.AT_LEAST: operator.ge,
    Operator.LESS_THAN: operator.lt,
    Operator.AT_MOST: operator.le,
}


@dataclass(frozen=True)
class Facts:
    kind: str = ""
    harm: str = ""
    terms: Collection[TermCode] = ()  # with all the terms above them
    answers: Mapping[Address, Sequence[str]] = field(default_factory=dict)


def in_order_of_asking(sets: Iterable[QuestionSet]) -> list[QuestionSet]:
    """Each comes after those whose answers it tests. It raises `graphlib.CycleError` if none can."""
    by_key = {question_set.key: question_set for question_set in sets}
    order = TopologicalSorter({key: sorted(by_key[key].depends_on()) for key in by_key}).static_order()
    return [by_key[key] for key in order if key in by_key]


def questions_that_apply(
    sets: Iterable[QuestionSet], facts: Facts, *, requested: Collection[str] = ()
) -> dict[Address, Question]:
    """In the order of asking. A set whose key is `requested` applies whatever its own rule says.

    As in FHIR, the answer to a question that does not apply counts as not given.
    """
    asking = _Asking(facts)
    for question_set in in_order_of_asking(sets):
        applies_by_itself = not (question_set.retired or question_set.on_request)
        if question_set.key in requested or (applies_by_itself and asking.holds(question_set.applies, "")):
            asking.add(question_set)
    return asking.questions


class _Asking:
    """The questions that have been found to apply so far."""

    def __init__(self, facts: Facts) -> None:
        self.questions: dict[Address, Question] = {}
        self._facts = facts

    def add(self, question_set: QuestionSet) -> None:
        key = question_set.key
        for group in question_set.groups:
            if not self.holds(group.applies, key):
                continue
            for question in group.questions:
                if self.holds(question.applies, key):
                    self.questions[key, question.link_id] = question

    def holds(self, rule: Applies, own_key: str) -> bool:
        if rule.kinds and self._facts.kind not in rule.kinds:
            return False
        if rule.harms and self._facts.harm not in rule.harms:
            return False
        if rule.terms and not any(term in self._facts.terms for term in rule.terms):
            return False
        if not rule.conditions:
            return True
        results = [self._is_met(condition, own_key) for condition in rule.conditions]
        return any(results) if rule.any_condition else all(results)

    def _is_met(self, condition: Condition, own_key: str) -> bool:
        address = (condition.set_key or own_key, condition.link_id)
        question = self.questions.get(address)
        values = self._facts.answers.get(address, ())
        if question is None or not values:
            return condition.operator == Operator.UNANSWERED
        if not condition.operator.takes_a_value:
            return condition.operator == Operator.ANSWERED
        if condition.operator.needs_an_order:
            return _compares(question, values[0], condition)
        is_among_them = condition.value.casefold() in [value.casefold() for value in values]
        return is_among_them == (condition.operator == Operator.IS)


def _compares(question: Question, value: str, condition: Condition) -> bool:
    parse = Decimal if question.type == AnswerType.NUMBER else date.fromisoformat
    try:
        return _COMPARISONS[condition.operator](parse(value), parse(condition.value))
    except (ValueError, ArithmeticError):
        # The answer was redacted, or was given when the question had another type.
        return False
