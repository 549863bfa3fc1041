"""The stored sets of questions, held in memory until one changes."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import chain, count
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils.text import slugify

from ontology import questionnaires
from ontology.questionnaires import Applies
from ontology.questionnaires.applying import Address
from pse_reporting.jobs import counters
from pse_reporting.taxonomy.models import Question, QuestionGroup, QuestionSet

QUESTION_SETS = "question_sets"  # the counter that advances whenever a set changes
_LONGEST_STEM = 50


class StoredSets:
    """Every set, retired or not, as a row and as a value. Threads share it, so change nothing."""

    def __init__(self) -> None:
        self.rows = {row.key: row for row in QuestionSet.objects.all()}
        # Every wording that there has been, by its id.
        self.wordings = {row.pk: row for row in Question.objects.select_related("question_set", "group")}
        # The questions that are asked now, by their set's key and their link id.
        self.questions = {address_of(row): row for row in self.wordings.values() if not row.retired}
        groups = _groups_by_set(self.questions.values())
        self.values = {key: _as_value(row, groups[row.pk]) for key, row in self.rows.items()}

    @cached_property
    def has_rules_about_terms(self) -> bool:
        return any(rule.terms for value in self.values.values() for rule in value.rules())

    @cached_property
    def tested_by_conditions(self) -> set[Address]:
        """The questions whose answers decide whether others are asked."""
        tested: set[Address] = set()
        for key, value in self.values.items():
            for rule in value.rules():
                tested.update((condition.set_key or key, condition.link_id) for condition in rule.conditions)
        return tested


def address_of(question: Question) -> Address:
    """What all the wordings of a question have in common."""
    return question.question_set.key, question.link_id


def stored_sets() -> StoredSets:
    return _sets_at(counters.stamp(QUESTION_SETS))


@lru_cache(maxsize=1)
def _sets_at(stamp: UUID | None) -> StoredSets:
    return StoredSets()


def lock_sets() -> None:
    """Keep everyone else from changing a set until the transaction ends."""
    counters.lock(QUESTION_SETS)


def announce_change_to_sets() -> None:
    counters.advance(QUESTION_SETS)


def check_set(value: questionnaires.QuestionSet, others: Iterable[questionnaires.QuestionSet]) -> None:
    try:
        questionnaires.check_question_set(value, others)
    except questionnaires.QuestionSetError as error:
        raise ValidationError(error.problems) from error


def unused_key(name: str) -> str:
    """A key for a new set with this name."""
    stem = slugify(name)[:_LONGEST_STEM].strip("-_") or "set"
    candidates = chain([stem], (f"{stem}-{number}" for number in count(2)))
    used = stored_sets().rows
    return next(key for key in candidates if key not in used)


def unused_link_id(question_set: QuestionSet, stem: str) -> str:
    """One that none of the set's groups has, and that none of its questions has ever had."""
    used = {
        *question_set.questions.values_list("link_id", flat=True),
        *question_set.groups.values_list("link_id", flat=True),
    }
    candidates = (f"{stem}-{number}" for number in count(1))
    return next(link_id for link_id in candidates if link_id not in used)


def _groups_by_set(questions: Iterable[Question]) -> dict[int, list[questionnaires.Group]]:
    questions_by_group = defaultdict(list)
    for question in sorted(questions, key=lambda question: (question.position, question.pk)):
        questions_by_group[question.group_id].append(question.as_value())
    groups = defaultdict(list)
    for row in QuestionGroup.objects.all():
        own_questions = tuple(questions_by_group[row.pk])
        group = questionnaires.Group(row.link_id, row.title, own_questions, Applies.of(row.applies))
        groups[row.question_set_id].append(group)
    return groups


def _as_value(row: QuestionSet, groups: list[questionnaires.Group]) -> questionnaires.QuestionSet:
    return questionnaires.QuestionSet(
        key=row.key,
        name=row.name,
        groups=tuple(groups),
        description=row.description,
        url=row.url,
        applies=Applies.of(row.applies),
        on_request=row.on_request,
        retired=row.retired,
    )
