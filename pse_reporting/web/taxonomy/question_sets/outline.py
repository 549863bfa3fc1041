"""A set's groups and questions, as its page lists them."""

from dataclasses import dataclass

from ontology.questionnaires import AnswerType, Applies, AskedOf
from pse_reporting.events.questions.queries import rule_in_words
from pse_reporting.taxonomy.models import Question, QuestionGroup, QuestionSet
from pse_reporting.taxonomy.queries import catalogue, stored_sets
from pse_reporting.web.taxonomy.question_sets.forms import TYPE_NAMES


@dataclass(frozen=True)
class ListedQuestion:
    row: Question
    facts: list[str]
    rule: str


@dataclass(frozen=True)
class ListedGroup:
    row: QuestionGroup
    rule: str
    questions: list[ListedQuestion]


@dataclass(frozen=True)
class Outline:
    rule: str
    groups: list[ListedGroup]
    former_questions: list[Question]  # removed, or replaced by a later wording


def outline_of(question_set: QuestionSet) -> Outline:
    sets = stored_sets()
    terms = catalogue()
    key = question_set.key
    group_rows = {row.link_id: row for row in question_set.groups.all()}

    def in_words(rule: Applies) -> str:
        return rule_in_words(rule, key, sets, terms)

    groups = []
    for group in sets.values[key].groups:
        questions = []
        for question in group.questions:
            row = sets.questions[key, question.link_id]
            questions.append(ListedQuestion(row, _facts_of(row), in_words(question.applies)))
        groups.append(ListedGroup(group_rows[group.link_id], in_words(group.applies), questions))
    former = list(question_set.questions.filter(retired=True))
    return Outline(in_words(sets.values[key].applies), groups, former)


def _facts_of(question: Question) -> list[str]:
    facts = [TYPE_NAMES[AnswerType(question.type)]]
    facts.append("For the reporter" if question.asked_of == AskedOf.REPORTER else "For the handler")
    if question.required:
        facts.append("Needed before closing")
    if question.prefill:
        facts.append("Prefilled from the report")
    return facts
