"""Adding and changing a term's follow-up questions, which make up its own set."""

from collections.abc import Mapping
from typing import cast

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F

from ontology import questionnaires
from ontology.questionnaires import NO, YES, AnswerType, Applies, TermCode
from ontology.questionnaires.follow_up_keys import FOLLOW_UP_PREFIX, follow_up_key
from ontology.questionnaires.values import MAX_NAME_LENGTH
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.taxonomy.models import Question, QuestionSet, Term
from pse_reporting.taxonomy.stored_sets import (
    announce_change_to_sets,
    check_set,
    lock_sets,
    stored_sets,
    unused_link_id,
)


@transaction.atomic
def save_question(*, curator: Actor, question: Question) -> None:
    """Add or change a question that is given by its term. A new one joins that term's own set."""
    require(curator, Permission.CURATE)
    lock_sets()
    stored = Question.objects.filter(pk=question.pk).first()
    _check(question, stored)

    sets_before = stored_sets().values
    if stored is None or stored.term_id != question.term_id:
        _put_in_the_terms_set(question)
    elif question.group is None:
        _put_last_in(question.question_set, question)
    if question.type == AnswerType.YES_NO and question.choices == [YES, NO]:
        question.choices = []
    question.choices = list(dict.fromkeys(question.choices))
    question.type = _type_that_suits_its_choices(question)
    question.save()

    changed_set_ids = {question.question_set_id, (stored or question).question_set_id}
    QuestionSet.objects.filter(pk__in=changed_set_ids).update(version=F("version") + 1)
    announce_change_to_sets()
    _check_sets_that_differ_from(sets_before)
    audit.record(curator, "question.saved", question)


def _check(question: Question, stored: Question | None) -> None:
    question.clean_fields(exclude=["question_set", "link_id"])
    if stored and stored.replaced:
        raise ValidationError("A later wording has replaced this one. Change that instead.")
    if question.term is None and (stored is None or stored.term_id):
        raise ValidationError({"term": "Say which term the question follows."})
    if _changes_what_was_answered(question):
        raise ValidationError(
            {"text": "People have answered this wording. Retire it and add a new question."}
        )
    namesakes = Question.objects.filter(term=question.term, text=question.text, replaced=False)
    if question.term and namesakes.exclude(pk=question.pk).exists():
        raise ValidationError("The term already has this question.")


def _put_in_the_terms_set(question: Question) -> None:
    question_set = _own_set_of(cast(Term, question.term))
    question.link_id = unused_link_id(question_set, "question")
    question.since_version = question_set.version + 1
    _put_last_in(question_set, question)


def _own_set_of(term: Term) -> QuestionSet:
    """It is looked for by its questions first, since the term's axis may have been renamed."""
    used = QuestionSet.objects.filter(key__startswith=FOLLOW_UP_PREFIX, questions__term=term).first()
    if used:
        return used
    term_code = TermCode(term.axis.name, term.code)
    question_set, _ = QuestionSet.objects.get_or_create(
        key=follow_up_key(term_code),
        defaults={"name": term.label[:MAX_NAME_LENGTH], "applies": Applies(terms=(term_code,)).as_json()},
    )
    return question_set


def _put_last_in(question_set: QuestionSet, question: Question) -> None:
    question.question_set = question_set
    question.group = question_set.groups.last() or question_set.groups.create(
        link_id=unused_link_id(question_set, "group")
    )
    question.position = question_set.questions.count()


def _type_that_suits_its_choices(question: Question) -> str:
    if bool(question.choices) == AnswerType(question.type).has_choices:
        return question.type
    return AnswerType.CHOICE if question.choices else AnswerType.TEXT


def _check_sets_that_differ_from(before: Mapping[str, questionnaires.QuestionSet]) -> None:
    after = stored_sets().values
    for key, question_set in after.items():
        if question_set != before.get(key):
            check_set(question_set, after.values())


def _changes_what_was_answered(question: Question) -> bool:
    answered = Question.objects.filter(pk=question.pk, answers__isnull=False).first()
    if answered is None:
        return False
    return answered.text != question.text or answered.term_id != question.term_id
