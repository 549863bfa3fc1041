"""Storing a set of questions, or a new version of one, without touching what has been answered."""

from collections.abc import Iterator

from django.core.exceptions import ValidationError
from django.db import transaction

from ontology import questionnaires
from pse_reporting.accounts.permissions import Actor, Permission, require
from pse_reporting.audit import log as audit
from pse_reporting.audit.editing import EditConflictError, NothingChangedError
from pse_reporting.events.models import Harm, Kind
from pse_reporting.taxonomy.catalogue import catalogue
from pse_reporting.taxonomy.models import Question, QuestionGroup, QuestionSet, Term
from pse_reporting.taxonomy.stored_sets import announce_change_to_sets, check_set, lock_sets, stored_sets


@transaction.atomic
def save_question_set(
    *, curator: Actor, value: questionnaires.QuestionSet, version: int | None = None
) -> QuestionSet:
    """Add the set, or make it the next version of the one with its key. `version` is what an editor saw.

    A question that the value leaves out is retired. It raises `NothingChangedError` if all is as it was.
    """
    require(curator, Permission.CURATE)
    lock_sets()
    stored = stored_sets().values
    row = QuestionSet.objects.filter(key=value.key).first() or QuestionSet(key=value.key)
    if version == 0 and row.pk:
        raise ValidationError(f"The set “{row}” already has the key “{row.key}”.")
    if version is not None and version != row.version:
        raise EditConflictError("Look at the set again, then make your change.")
    if value == stored.get(value.key):
        raise NothingChangedError
    check_set(value, stored.values())
    unknown = list(_unknown_names(value, stored.get(value.key)))
    if unknown:
        raise ValidationError(list(dict.fromkeys(unknown)))

    _store_details(row, value)
    _store_questions(row, value, _store_groups(row, value))
    announce_change_to_sets()
    audit.record(curator, "question_set.saved", row, detail=f"Saved version {row.version}.")
    return row


def _unknown_names(
    value: questionnaires.QuestionSet, before: questionnaires.QuestionSet | None
) -> Iterator[str]:
    """A term that has gone since the set named it does not stand in the way of other changes."""
    known_terms = catalogue().ids
    named_before = {term for rule in before.rules() for term in rule.terms} if before else set()
    for rule in value.rules():
        for kind in rule.kinds:
            if kind not in Kind.values:
                yield f"“{kind}” is not a kind of event. Use one of: {', '.join(Kind.values)}."
        for harm in rule.harms:
            if harm not in Harm.values:
                yield f"“{harm}” is not a grade of harm. Use one of: {', '.join(Harm.values)}."
        for term in rule.terms:
            if term not in known_terms and term not in named_before:
                yield f"The taxonomy has no term “{term.code}” on the axis “{term.axis}”."


def _store_details(row: QuestionSet, value: questionnaires.QuestionSet) -> None:
    row.name = value.name
    row.description = value.description
    row.url = value.url
    row.applies = value.applies.as_json()
    row.on_request = value.on_request
    row.retired = value.retired
    row.version += 1
    row.save()


def _store_groups(row: QuestionSet, value: questionnaires.QuestionSet) -> dict[str, QuestionGroup]:
    """Returns them by link id."""
    row.groups.exclude(link_id__in=[group.link_id for group in value.groups]).delete()
    groups = {group.link_id: group for group in row.groups.all()}
    for position, group in enumerate(value.groups):
        stored = groups.setdefault(group.link_id, QuestionGroup(question_set=row, link_id=group.link_id))
        stored.title = group.title
        stored.applies = group.applies.as_json()
        stored.position = position
        stored.save()
    return groups


def _store_questions(
    row: QuestionSet, value: questionnaires.QuestionSet, groups: dict[str, QuestionGroup]
) -> None:
    latest = row.questions.filter(replaced=False)
    latest.exclude(link_id__in=[question.link_id for question in value.questions()]).update(retired=True)
    by_link_id = {question.link_id: question for question in latest}
    only_term = _only_term(value)

    placed = [(group, question) for group in value.groups for question in group.questions]
    for position, (group, question) in enumerate(placed):
        stored = by_link_id.get(question.link_id)
        if stored is None:
            stored = Question(question_set=row, term=only_term, since_version=row.version)
        elif _means_something_else(stored, question) and stored.answers.exists():
            Question.objects.filter(pk=stored.pk).update(retired=True, replaced=True)
            stored = Question(question_set=row, term_id=stored.term_id, since_version=row.version)
        stored.group = groups[group.link_id]
        stored.position = position
        _fill(stored, question)
        stored.save()


def _only_term(value: questionnaires.QuestionSet) -> Term | None:
    known = catalogue()
    if len(value.applies.terms) != 1 or value.applies.terms[0] not in known.ids:
        return None
    return known.term(*value.applies.terms[0])


def _means_something_else(stored: Question, question: questionnaires.Question) -> bool:
    """Whether an answer to the stored wording would read differently under the new one."""
    before = stored.as_value()
    return (
        before.text != question.text
        or before.type != question.type
        or before.unit != question.unit
        or before.whole_number != question.whole_number
        or not set(before.choices) <= set(question.choices)
    )


def _fill(stored: Question, question: questionnaires.Question) -> None:
    stored.link_id = question.link_id
    stored.text = question.text
    stored.type = question.type
    stored.choices = [choice.label for choice in question.choices]
    stored.choice_codes = {
        choice.label: [choice.code, choice.system]
        for choice in question.choices
        if choice.code or choice.system
    }
    stored.help = question.help
    stored.unit = question.unit
    stored.whole_number = question.whole_number
    stored.asked_of = question.asked_of
    stored.required = question.required
    stored.prefill = question.prefill
    stored.applies = question.applies.as_json()
    stored.retired = False
