"""What is wrong with a set of questions, in words for the person who made it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from graphlib import CycleError

from ontology.questionnaires import values
from ontology.questionnaires.answers import AnswerError, parse_answer
from ontology.questionnaires.applying import Address, in_order_of_asking
from ontology.questionnaires.values import Applies, Condition, Question, QuestionSet

_KEY = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]*")


class QuestionSetError(ValueError):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(" ".join(problems))
        self.problems = problems


def check_question_set(question_set: QuestionSet, others: Iterable[QuestionSet] = ()) -> None:
    """Raise `QuestionSetError` unless it can be stored beside the others, in place of any with its key."""
    beside = [other for other in others if other.key != question_set.key]
    problems = [*_problems_of_set(question_set), *_problems_of_rules(question_set, beside)]
    for other in beside:
        if question_set.key in other.depends_on() and not other.retired:
            broken = _problems_of_rules(other, [question_set, *beside])
            problems.extend(f"The set “{other.name}” relies on this one. {problem}" for problem in broken)
    try:
        in_order_of_asking([question_set, *beside])
    except CycleError:
        problems.append("Two sets cannot each wait for an answer from the other.")
    if problems:
        raise QuestionSetError(list(dict.fromkeys(problems)))


def _problems_of_set(question_set: QuestionSet) -> Iterator[str]:
    if not _KEY.fullmatch(question_set.key):
        yield "A set's key is made of letters, digits, dots and hyphens."
    yield from _text_problems("The set's key", question_set.key, values.MAX_KEY_LENGTH)
    yield from _text_problems("The set's name", question_set.name, values.MAX_NAME_LENGTH, needed=True)
    yield from _text_problems("The set's description", question_set.description, values.MAX_HELP_LENGTH)
    yield from _text_problems("The set's address", question_set.url, values.MAX_TEXT_LENGTH)

    questions = list(question_set.questions())
    if max(len(questions), len(question_set.groups)) > values.MAX_QUESTIONS:
        yield f"A set holds at most {values.MAX_QUESTIONS} questions, and as many groups."
    link_ids = [group.link_id for group in question_set.groups] + [question.link_id for question in questions]
    for link_id, count in Counter(link_ids).items():
        yield from _text_problems("A link id", link_id, values.MAX_LINK_ID_LENGTH, needed=True)
        if count > 1:
            yield f"The link id “{link_id}” is used {count} times."
    for group in question_set.groups:
        yield from _text_problems(f"The title of “{group.link_id}”", group.title, values.MAX_TEXT_LENGTH)
    for question in questions:
        yield from _problems_of_question(question)


def _problems_of_question(question: Question) -> Iterator[str]:
    name = f"“{question.link_id}”"
    yield from _text_problems(f"The wording of {name}", question.text, values.MAX_TEXT_LENGTH, needed=True)
    yield from _text_problems(f"The help of {name}", question.help, values.MAX_HELP_LENGTH)
    yield from _text_problems(f"The unit of {name}", question.unit, values.MAX_UNIT_LENGTH)
    yield from _text_problems(f"The prefill of {name}", question.prefill, values.MAX_KEY_LENGTH)

    if question.type.has_choices and not question.choices:
        yield f"“{question.text}” needs at least one choice."
    if question.choices and not question.type.has_choices:
        yield f"“{question.text}” has choices, but its type takes none."
    if len(question.choices) > values.MAX_CHOICES:
        yield f"“{question.text}” has more than {values.MAX_CHOICES:,} choices."
    for label, count in Counter(choice.label for choice in question.choices).items():
        yield from _text_problems(
            f"A choice of “{question.text}”", label, values.MAX_ANSWER_LENGTH, needed=True
        )
        if label != label.strip():
            yield f"The choice “{label}” begins or ends with a space."
        if count > 1:
            yield f"“{question.text}” has the choice “{label}” {count} times."
    for choice in question.choices:
        yield from _text_problems(f"A code of {name}", choice.code + choice.system, values.MAX_HELP_LENGTH)


def _text_problems(what: str, text: str, most: int, *, needed: bool = False) -> Iterator[str]:
    if needed and not text.strip():
        yield f"{what} is missing."
    if len(text) > most:
        yield f"{what} is longer than {most:,} characters."
    if "\0" in text:
        yield f"{what} holds a character that cannot be stored."


def _problems_of_rules(question_set: QuestionSet, others: Iterable[QuestionSet]) -> Iterator[str]:
    key = question_set.key
    earlier = {
        (other.key, question.link_id): question
        for other in others
        if other.key != key
        for question in other.questions()
    }
    yield from _problems_of_rule("The set", question_set.applies, key, earlier)
    for group in question_set.groups:
        yield from _problems_of_rule(f"“{group.title or group.link_id}”", group.applies, key, earlier)
        for question in group.questions:
            yield from _problems_of_rule(f"“{question.text}”", question.applies, key, earlier)
            earlier[key, question.link_id] = question


def _problems_of_rule(
    what: str, rule: Applies, own_key: str, earlier: Mapping[Address, Question]
) -> Iterator[str]:
    for condition in rule.conditions:
        tested = earlier.get((condition.set_key or own_key, condition.link_id))
        if tested is None:
            yield f"{what} depends on “{condition.link_id}”, which must be a question that comes before it."
        else:
            yield from _problems_of_condition(what, condition, tested)


def _problems_of_condition(what: str, condition: Condition, tested: Question) -> Iterator[str]:
    if not condition.operator.takes_a_value:
        return
    if condition.operator.needs_an_order and not tested.type.is_ordered:
        yield f"{what} compares the answer to “{tested.text}”, which is neither a number nor a date."
        return
    try:
        stored = parse_answer(tested, condition.value)
    except AnswerError:
        stored = ""
    if not stored:
        yield f"{what} waits for “{condition.value}”, which cannot be an answer to “{tested.text}”."
    elif stored.casefold() != condition.value.casefold():
        yield f"{what} waits for “{condition.value}”. Write that as “{stored}”."
